// The second processor of `dual`, with a FIFO in each direction behind its only register port.
module codesign_helper #(
    parameter int MemoryWords = 1024,
    parameter int InDepth = 2,
    parameter int OutDepth = 1024  // How many instructions the helper can be ahead.
) (
    input logic clk_i,
    input logic rst_ni,

    input logic        load_i,
    input logic [29:0] load_address_i,
    input logic [31:0] load_word_i,

    input  logic        in_valid_i,
    output logic        in_ready_o,
    input  logic [31:0] in_word_i,

    output logic        out_valid_o,
    input  logic        out_ready_i,
    output logic [31:0] out_word_o,

    output logic fault_o
);
  logic command_valid, command_ready, unused_is_data, reply_valid, reply_ready;
  logic [31:0] command, reply;

  codesign_processor #(
      .MemoryWords(MemoryWords),
      .Ports(1)
  ) u_processor (
      .clk_i,
      .rst_ni,
      .load_i,
      .load_address_i,
      .load_word_i,
      .command_valid_o(command_valid),
      .command_ready_i(command_ready),
      .command_is_data_o(unused_is_data),
      .command_o(command),
      .reply_valid_i(reply_valid),
      .reply_ready_o(reply_ready),
      .reply_i(reply),
      .fault_o
  );

  codesign_fifo #(
      .Depth(InDepth)
  ) u_in (
      .clk_i,
      .rst_ni,
      .in_valid_i,
      .in_ready_o,
      .in_data_i  (in_word_i),
      .out_valid_o(reply_valid),
      .out_ready_i(reply_ready),
      .out_data_o (reply)
  );

  codesign_fifo #(
      .Depth(OutDepth)
  ) u_out (
      .clk_i,
      .rst_ni,
      .in_valid_i(command_valid),
      .in_ready_o(command_ready),
      .in_data_i (command),
      .out_valid_o,
      .out_ready_i,
      .out_data_o(out_word_o)
  );
endmodule
