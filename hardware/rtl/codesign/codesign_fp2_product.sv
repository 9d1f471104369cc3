// A product in Fp2 in one pass of two Montgomery multipliers, each of which sums two terms:
// (a₀ + a₁u)(b₀ + b₁u) = (a₀·b₀ + a₁·βb₁) + (a₀·b₁ + a₁·b₀)·u.
module codesign_fp2_product #(
    parameter int Words = 8
) (
    input logic clk_i,
    input logic rst_ni,

    input logic [32*Words-1:0] modulus_i,
    input logic [        31:0] inverse_i,

    // The two factors come one after the other, on the same wires.
    input logic [32*Words-1:0] re_i,
    input logic [32*Words-1:0] im_i,
    input logic [32*Words-1:0] beta_im_i,
    input logic                load_b_i,
    input logic                b_is_real_i,  // im_i and beta_im_i count as 0.
    input logic                start_i,      // Loads a.

    // The result holds from done_o until the next start_i.
    output logic                done_o,
    output logic [32*Words-1:0] re_o,
    output logic [32*Words-1:0] im_o
);
  logic [32*Words-1:0] a0_q, a1_q, b0_q, b1_q, beta_b1_q;
  logic re_done, im_done;

  always_ff @(posedge clk_i) begin
    if (start_i) {a0_q, a1_q} <= {re_i, im_i};
    if (load_b_i) b0_q <= re_i;
    if (load_b_i && b_is_real_i) {b1_q, beta_b1_q} <= '0;
    else if (load_b_i) {b1_q, beta_b1_q} <= {im_i, beta_im_i};
  end

  codesign_multiplier #(
      .Words(Words),
      .Terms(2)
  ) u_re (
      .clk_i,
      .rst_ni,
      .modulus_i,
      .inverse_i,
      .start_i,
      .a_i({a0_q, a1_q}),
      .b_i({b0_q, beta_b1_q}),
      .done_o(re_done),
      .result_o(re_o)
  );

  codesign_multiplier #(
      .Words(Words),
      .Terms(2)
  ) u_im (
      .clk_i,
      .rst_ni,
      .modulus_i,
      .inverse_i,
      .start_i,
      .a_i({a0_q, a1_q}),
      .b_i({b1_q, b0_q}),
      .done_o(im_done),
      .result_o(im_o)
  );

  assign done_o = re_done && im_done;
endmodule
