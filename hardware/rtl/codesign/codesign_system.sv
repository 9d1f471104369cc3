// The four designs with soft processors. The parameters choose one:
//
//   design       Multipliers   HelperMemoryWords
//   software     0             0
//   montgomery   1             0
//   karatsuba    2             0
//   dual         2             not 0
module codesign_system #(
    parameter int Multipliers = 2,
    parameter int Words = 8,  // Of 32 bits, in an element of Fp.
    parameter int MemoryWords = 1024,
    parameter int HelperMemoryWords = 1024
) (
    input logic clk_i,
    input logic rst_ni,  // Synchronous.

    // Writes the firmware during a reset, from its second cycle. Bit 0 is the main processor, bit 1 the helper.
    input logic [ 1:0] load_i,
    input logic [29:0] load_address_i,
    input logic [31:0] load_word_i,

    input  logic        request_valid_i,
    output logic        request_ready_o,
    input  logic [31:0] request_i,

    output logic        result_valid_o,
    input  logic        result_ready_i,
    output logic [31:0] result_o,

    // A run lasts from the first word of a request until after the last word of its result.
    output logic        running_o,
    output logic [31:0] cycles_o,
    output logic [31:0] busy_cycles_o,

    // A bad address or an illegal instruction for the core, since the last reset.
    output logic fault_o
);
  // The main processor's register ports. A design has as many of them as it needs.
  localparam int Host = 0, Core = 1, Helper = 2;
  localparam int Ports = HelperMemoryWords != 0 ? 3 : Multipliers != 0 ? 2 : 1;

  logic [Ports-1:0] command_valid, command_ready, command_is_data, reply_valid, reply_ready;
  logic [32*Ports-1:0] command, reply;
  logic main_fault, helper_fault, core_busy, core_illegal;

  codesign_processor #(
      .MemoryWords(MemoryWords),
      .Ports(Ports)
  ) u_main (
      .clk_i,
      .rst_ni,
      .load_i(load_i[0]),
      .load_address_i,
      .load_word_i,
      .command_valid_o(command_valid),
      .command_ready_i(command_ready),
      .command_is_data_o(command_is_data),
      .command_o(command),
      .reply_valid_i(reply_valid),
      .reply_ready_o(reply_ready),
      .reply_i(reply),
      .fault_o(main_fault)
  );

  // Data on the host's port is the result, and any instruction ends the run.
  assign reply_valid[Host] = request_valid_i;
  assign reply[32*Host+:32] = request_i;
  assign request_ready_o = reply_ready[Host];
  assign result_valid_o = command_valid[Host] && command_is_data[Host];
  assign result_o = command[32*Host+:32];
  assign command_ready[Host] = result_ready_i || !command_is_data[Host];

  codesign_timer u_timer (
      .clk_i,
      .rst_ni,
      .start_i(request_valid_i && request_ready_o),
      .stop_i (command_valid[Host] && !command_is_data[Host]),
      .busy_i (core_busy),
      .running_o,
      .cycles_o,
      .busy_cycles_o
  );

  always_ff @(posedge clk_i) fault_o <= rst_ni && (fault_o || main_fault || helper_fault || core_illegal);

  if (Multipliers == 0) begin : gen_no_core
    assign {core_busy, core_illegal} = '0;
  end else begin : gen_core
    logic valid, ready, is_data;
    logic [31:0] word;

    if (Multipliers == 1) begin : gen_montgomery
      codesign_montgomery_core #(
          .Words(Words)
      ) u_core (
          .clk_i,
          .rst_ni,
          .command_valid_i(valid),
          .command_ready_o(ready),
          .command_is_data_i(is_data),
          .command_i(word),
          .reply_valid_o(reply_valid[Core]),
          .reply_ready_i(reply_ready[Core]),
          .reply_o(reply[32*Core+:32]),
          .busy_o(core_busy),
          .illegal_o(core_illegal)
      );
    end else begin : gen_fp2
      codesign_fp2_core #(
          .Words(Words)
      ) u_core (
          .clk_i,
          .rst_ni,
          .command_valid_i(valid),
          .command_ready_o(ready),
          .command_is_data_i(is_data),
          .command_i(word),
          .reply_valid_o(reply_valid[Core]),
          .reply_ready_i(reply_ready[Core]),
          .reply_o(reply[32*Core+:32]),
          .busy_o(core_busy),
          .illegal_o(core_illegal)
      );
    end

    if (HelperMemoryWords == 0) begin : gen_direct
      assign {valid, is_data, word} = {command_valid[Core], command_is_data[Core], command[32*Core+:32]};
      assign command_ready[Core] = ready;
    end else begin : gen_dual
      // Data on the helper's port goes through the FIFOs, and any instruction starts the relay.
      logic start_ready, in_ready, out_valid, relay_ready;

      assign command_ready[Helper] = command_is_data[Helper] ? in_ready : start_ready;
      assign reply_valid[Helper] = out_valid && start_ready;

      codesign_helper #(
          .MemoryWords(HelperMemoryWords)
      ) u_helper (
          .clk_i,
          .rst_ni,
          .load_i(load_i[1]),
          .load_address_i,
          .load_word_i,
          .in_valid_i(command_valid[Helper] && command_is_data[Helper]),
          .in_ready_o(in_ready),
          .in_word_i(command[32*Helper+:32]),
          .out_valid_o(out_valid),
          .out_ready_i(start_ready ? reply_ready[Helper] : relay_ready),
          .out_word_o(reply[32*Helper+:32]),
          .fault_o(helper_fault)
      );

      codesign_relay u_relay (
          .clk_i,
          .rst_ni,
          .start_valid_i(command_valid[Helper] && !command_is_data[Helper]),
          .start_ready_o(start_ready),
          .own_valid_i(command_valid[Core]),
          .own_ready_o(command_ready[Core]),
          .own_is_data_i(command_is_data[Core]),
          .own_i(command[32*Core+:32]),
          .fifo_valid_i(out_valid),
          .fifo_ready_o(relay_ready),
          .fifo_i(reply[32*Helper+:32]),
          .command_valid_o(valid),
          .command_ready_i(ready),
          .command_is_data_o(is_data),
          .command_o(word)
      );
    end
  end

  if (HelperMemoryWords == 0) begin : gen_no_helper
    logic unused_load;
    assign unused_load  = load_i[1];
    assign helper_fault = 1'b0;
  end
endmodule
