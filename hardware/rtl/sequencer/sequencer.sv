// A co-processor that runs whole pairings. docs/sequencer.md has its register map and instruction set.
module sequencer
  import sequencer_pkg::*;
#(
    // The bits of a factor, besides its sign: 288, 384 or 480. A lane has 96 of them, and 16 DSP48E1.
    parameter int Width = 384
) (
    input logic clk_i,
    // Synchronous. It leaves the memories as they are.
    input logic rst_ni,

    // These keep AMBA's names, by which tools recognise the port.
    input  logic [BusAddressBits-1:0] s_axi_awaddr,
    input  logic                      s_axi_awvalid,
    output logic                      s_axi_awready,
    input  logic [              31:0] s_axi_wdata,
    input  logic [               3:0] s_axi_wstrb,
    input  logic                      s_axi_wvalid,
    output logic                      s_axi_wready,
    output logic [               1:0] s_axi_bresp,
    output logic                      s_axi_bvalid,
    input  logic                      s_axi_bready,
    input  logic [BusAddressBits-1:0] s_axi_araddr,
    input  logic                      s_axi_arvalid,
    output logic                      s_axi_arready,
    output logic [              31:0] s_axi_rdata,
    output logic [               1:0] s_axi_rresp,
    output logic                      s_axi_rvalid,
    input  logic                      s_axi_rready
);
  // The multiplier's sum needs three bits above a factor's sign.
  localparam int Digits = (Width + 4 + DigitBits - 1) / DigitBits;
  localparam int DataBits = Digits * DigitBits;
  localparam int DataWords = (DataBits + 31) / 32;

  // Icarus has no errors at elaboration.
`ifndef __ICARUS__
  if (Width != 288 && Width != 384 && Width != 480) begin : gen_check
    $error("Width must be 288, 384 or 480");
  end
`endif

  logic hold, write;
  logic [BusAddressBits-1:0] write_address, read_address;
  logic [31:0] write_data, read_data;

  sequencer_axi u_axi (
      .clk_i,
      .rst_ni,
      .s_axi_awaddr,
      .s_axi_awvalid,
      .s_axi_awready,
      .s_axi_wdata,
      .s_axi_wstrb,
      .s_axi_wvalid,
      .s_axi_wready,
      .s_axi_bresp,
      .s_axi_bvalid,
      .s_axi_bready,
      .s_axi_araddr,
      .s_axi_arvalid,
      .s_axi_arready,
      .s_axi_rdata,
      .s_axi_rresp,
      .s_axi_rvalid,
      .s_axi_rready,
      .hold_i(hold),
      .write_o(write),
      .write_address_o(write_address),
      .write_data_o(write_data),
      .read_address_o(read_address),
      .read_data_i(read_data)
  );

  // The state. Outside Ready and Busy the core is held in reset, which drops the operations in flight.

  state_e state_q;
  logic [31:0] cycles_q;
  logic is_busy, is_running_q, accepts, starts, is_done, is_illegal;

  assign is_busy = state_q == StateBusy;
  assign accepts = write && state_q == StateReady;
  assign starts  = accepts && write_address == AddressStart;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) state_q <= StateReset;
    else if (is_busy && is_illegal) state_q <= StateIllegalInstruction;
    else if (is_busy && write) state_q <= StateWriteWhileBusy;
    else if (is_busy && is_done) state_q <= StateReady;
    else if (starts) state_q <= StateBusy;
    else if (write && write_address == AddressClear) state_q <= StateReady;

    is_running_q <= rst_ni && (is_busy || state_q == StateReady);
    cycles_q <= !rst_ni || starts ? '0 : cycles_q + 32'(is_busy);
  end

  // The window on the registers. The bus waits while a value is on its way in or out.

  logic [DataBits-1:0] data_q, fetched;
  logic [32*DataWords-1:0] data_words;
  logic [5:0] store_q;
  logic [2:0] fetch_q;

  assign hold = |{store_q, fetch_q};
  assign data_words = (32 * DataWords)'(data_q);

  always_ff @(posedge clk_i) begin
    store_q <= rst_ni ? {store_q[4:0], accepts && write_address == AddressStore} : '0;
    fetch_q <= rst_ni ? {fetch_q[1:0], accepts && write_address == AddressFetch} : '0;
  end

  for (genvar i = 0; i < DataWords; i++) begin : gen_data
    localparam int Bits = i == DataWords - 1 ? DataBits - 32 * i : 32;
    logic is_written;
    assign is_written = accepts && write_address == AddressData + BusAddressBits'(4 * i);
    always_ff @(posedge clk_i) begin
      if (fetch_q[2]) data_q[32*i+:Bits] <= fetched[32*i+:Bits];
      else if (is_written) data_q[32*i+:Bits] <= write_data[Bits-1:0];
    end
  end

  always_comb begin
    case (read_address)
      AddressIdentity: read_data = Identity;
      AddressWidth: read_data = Width;
      AddressState: read_data = 32'(state_q);
      AddressCycles: read_data = cycles_q;
      default: read_data = '0;
    endcase
    for (int i = 0; i < DataWords; i++) begin
      if (read_address == AddressData + BusAddressBits'(4 * i)) read_data = data_words[32*i+:32];
    end
  end

  // The core. Each of its memories is aligned to its size.

  logic is_call, is_argument, is_code;

  assign is_call = (write_address ^ AddressCalls) < 4 << CallAddressBits;
  assign is_argument = (write_address ^ AddressArguments) < 4 << ArgumentAddressBits;
  assign is_code = (write_address ^ AddressCode) < 8 << CodeAddressBits;

  logic issue;
  logic [2:0] opcode, amount, first;
  logic [RegisterBits-1:0] d, a, b;

  sequencer_fetch #(
      .Digits(Digits)
  ) u_fetch (
      .clk_i,
      .rst_ni(is_running_q),
      .write_call_i(accepts && is_call),
      .write_argument_i(accepts && is_argument),
      .write_code_i(accepts && is_code),
      .write_index_i(write_address[2+:CodeAddressBits+1]),
      .write_data_i(write_data),
      .start_i(starts),
      .start_call_i(write_data[CallAddressBits-1:0]),
      .done_o(is_done),
      .illegal_o(is_illegal),
      .issue_o(issue),
      .opcode_o(opcode),
      .amount_o(amount),
      .first_o(first),
      .d_o(d),
      .a_o(a),
      .b_o(b)
  );

  sequencer_datapath #(
      .Width (Width),
      .Digits(Digits)
  ) u_datapath (
      .clk_i,
      .rst_ni(is_running_q),
      .issue_i(issue),
      .opcode_i(opcode),
      .amount_i(amount),
      .first_i(first),
      .d_i(store_q[0] ? write_data[RegisterBits-1:0] : d),
      .a_i(fetch_q[0] ? write_data[RegisterBits-1:0] : a),
      .b_i(b),
      .store_i(store_q[0]),
      .data_i(data_q),
      .data_o(fetched)
  );
endmodule
