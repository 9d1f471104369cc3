// The adder/subtractor: a ± b mod p, or with a = 0 the multiple ±k·b, by doubling and adding.
//
// Each step takes two cycles, one to add and one to correct by p. For k = 1 there is a single step, so
// done_o follows start_i directly. The operands are below p.
module codesign_adder #(
    parameter int Words = 8,
    parameter int FactorBits = 9
) (
    input logic clk_i,
    input logic rst_ni,

    input logic [32*Words-1:0] modulus_i,

    // subtract_i and b_i must hold until done_o.
    input logic                  start_i,
    input logic                  subtract_i,
    input logic [  32*Words-1:0] a_i,
    input logic [  32*Words-1:0] b_i,
    input logic [FactorBits-1:0] factor_i,    // k, which is not 0.

    // The result holds from done_o until the next start_i.
    output logic                done_o,
    output logic [32*Words-1:0] result_o
);
  localparam int Width = 32 * Words;

  logic adds_q, corrects_q;  // The two cycles of a step.
  logic [FactorBits-1:0] factor_q, position_q;  // One bit of position_q marks the digit in work.
  logic owes_digit_q;  // That digit is 1, and the doubling has been done.

  function automatic logic [FactorBits-1:0] leading_one(input logic [FactorBits-1:0] value);
    for (int i = 0; i < FactorBits; i++) leading_one[i] = (value >> i) == FactorBits'(1);
  endfunction

  assign done_o = corrects_q && position_q[0] && !owes_digit_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) {adds_q, corrects_q} <= '0;
    else {adds_q, corrects_q} <= {corrects_q && !done_o, start_i || adds_q};

    if (start_i) begin
      {factor_q, position_q, owes_digit_q} <= {factor_i, leading_one(factor_i), 1'b0};
    end else if (adds_q && owes_digit_q) begin
      owes_digit_q <= 1'b0;
    end else if (adds_q) begin
      position_q   <= position_q >> 1;
      owes_digit_q <= |(factor_q & (position_q >> 1));
    end
  end

  // x ± y on one carry chain.
  function automatic logic [Width+1:0] signed_sum(input logic [Width+1:0] x, input logic [Width-1:0] y,
                                                  input logic subtract);
    signed_sum = x + ({2'b0, y} ^ {Width + 2{subtract}}) + {{Width + 1{1'b0}}, subtract};
  endfunction

  logic [Width-1:0] partial_q;
  logic [Width+1:0] raw_q, corrected;  // In two's complement.
  logic doubles, subtracts, subtracted_q;

  assign doubles = !start_i && !owes_digit_q;
  assign subtracts = subtract_i && !doubles;

  always_ff @(posedge clk_i) begin
    if (start_i || adds_q) begin
      raw_q <= signed_sum({2'b0, start_i ? a_i : partial_q}, doubles ? partial_q : b_i, subtracts);
      subtracted_q <= subtracts;
    end
    if (corrects_q) partial_q <= result_o;
  end

  // A difference lies in (−p, p), and a sum in [0, 2p).
  assign corrected = signed_sum(raw_q, modulus_i, !subtracted_q);
  assign result_o = (subtracted_q ? raw_q[Width+1] : !corrected[Width+1]) ? corrected[Width-1:0] : raw_q[Width-1:0];
endmodule
