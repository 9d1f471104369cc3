// One Montgomery multiplier behind the streams of a register port.
module codesign_montgomery_core #(
    parameter int Words = 8
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic        command_valid_i,
    output logic        command_ready_o,
    input  logic        command_is_data_i,
    input  logic [31:0] command_i,

    output logic        reply_valid_o,
    input  logic        reply_ready_i,
    output logic [31:0] reply_o,

    output logic busy_o,
    output logic illegal_o  // The instruction that is being taken has no meaning, and no effect.
);
  import codesign_pkg::*;

  logic [32*Words-1:0] data, modulus_q, factor_q, product;
  logic [31:0] inverse_q;
  logic [3:0] opcode;
  logic takes, executes, start, done;

  assign command_ready_o = !busy_o && !reply_valid_o;
  assign takes = command_valid_i && command_ready_o;
  assign executes = takes && !command_is_data_i;
  assign opcode = command_i[31:28];
  assign start = executes && opcode == OpMultiply;
  assign illegal_o = executes && (opcode < OpModulus || opcode > OpMultiply);

  always_ff @(posedge clk_i) begin
    if (executes && opcode == OpModulus) modulus_q <= data;
    if (executes && opcode == OpInverse) inverse_q <= data[31:0];
    if (executes && opcode == OpFactor) factor_q <= data;
    busy_o <= rst_ni && (start || (busy_o && !done));
  end

  codesign_data_register #(
      .Words(Words)
  ) u_data (
      .clk_i,
      .rst_ni,
      .shift_i(takes && command_is_data_i),
      .word_i(command_i),
      .load_i(done),
      .element_i(product),
      .element_o(data),
      .reply_valid_o,
      .reply_ready_i,
      .reply_o
  );

  codesign_multiplier #(
      .Words(Words),
      .Terms(1)
  ) u_multiplier (
      .clk_i,
      .rst_ni,
      .modulus_i(modulus_q),
      .inverse_i(inverse_q),
      .start_i(start),
      .a_i(factor_q),
      .b_i(data),
      .done_o(done),
      .result_o(product)
  );
endmodule
