// Montgomery multiplication in radix 2^32: (a[0]·b[0] + … + a[Terms−1]·b[Terms−1]) / R mod p, with
// R = 2^(32·Words). It needs an odd p with Terms·p < R, and operands below p.
//
// Row i turns the sum s into (s + Σ a[t]ᵢ·b[t] + q·p) / 2^32, one column in each cycle. A last column
// collects the carries. It has no products, so the multiplier of q·p finds the next row's q meanwhile.
// done_o comes Words·(Words + 1) + 7 cycles after start_i, whatever the operands.
module codesign_multiplier #(
    parameter int Words = 8,  // From 4, so that a row's first word is ready for the next row.
    parameter int Terms = 1   // 1 or 2.
) (
    input logic clk_i,
    input logic rst_ni,

    input logic [32*Words-1:0] modulus_i,
    input logic [        31:0] inverse_i,  // −1/p mod 2^32.

    // The operands must hold from the cycle after start_i until done_o.
    input logic                      start_i,
    input logic [Terms*32*Words-1:0] a_i,
    input logic [Terms*32*Words-1:0] b_i,

    // The result holds from done_o until the next start_i.
    output logic                done_o,
    output logic [32*Words-1:0] result_o
);
  localparam int Width = 32 * Words;
  localparam int Bits = $clog2(Words + 1);
  localparam logic [Bits-1:0] Top = Bits'(Words);

  // What a stage is working on.
  typedef struct packed {
    logic valid;
    logic [Bits-1:0] row;
    logic [Bits-1:0] column;
  } place_t;

  place_t select_q, product_q, upper_q, quotient_q, reduction_q, lower_q, compare_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {select_q, product_q, upper_q, quotient_q, reduction_q, lower_q, compare_q} <= '0;
      done_o <= 1'b0;
    end else begin
      if (start_i) select_q <= {1'b1, {2 * Bits{1'b0}}};
      else if (select_q.valid && select_q.column != Top) select_q.column <= select_q.column + 1'b1;
      else if (select_q.valid) select_q <= {select_q.row != Top - 1'b1, select_q.row + 1'b1, {Bits{1'b0}}};
      {product_q, upper_q, quotient_q} <= {select_q, product_q, upper_q};
      {reduction_q, lower_q, compare_q} <= {quotient_q, reduction_q, lower_q};
      done_o <= compare_q.valid && compare_q.row == Top - 1'b1 && compare_q.column == Top;
    end
  end

  // Word `index` of an element, with 0 above the last.
  function automatic logic [31:0] word(input logic [Width-1:0] element, input logic [Bits-1:0] index);
    word = index < Top ? element[32*index+:32] : '0;
  endfunction

  // Select and product: a[t]ᵢ·b[t]ⱼ.
  logic [127:0] products;
  for (genvar t = 0; t < 2; t++) begin : gen_terms
    if (t < Terms) begin : gen_product
      logic [31:0] a_q, b_q;
      logic [63:0] ab_q;
      always_ff @(posedge clk_i) begin
        a_q  <= word(a_i[Width*t+:Width], select_q.row);
        b_q  <= word(b_i[Width*t+:Width], select_q.column);
        ab_q <= 64'(a_q) * 64'(b_q);
      end
      assign products[64*t+:64] = ab_q;
    end else begin : gen_zero
      assign products[64*t+:64] = '0;
    end
  end

  // Upper: h = s + Σ a[t]ᵢ·b[t]. The sum stays below (Terms + 1)·p < 2R, so its top word is one bit.
  logic [Width-1:0] sum_q;
  logic sum_top_q;
  logic [31:0] sum_word;
  logic [65:0] upper;
  logic [33:0] upper_carry_q, h_quotient_q, h_reduction_q, h_lower_q;

  assign sum_word = upper_q.column == Top ? 32'(sum_top_q) : word(sum_q, upper_q.column);
  assign upper = 66'(products[63:0]) + 66'(products[127:64])
      + (upper_q.row == '0 ? '0 : 66'(sum_word)) + (upper_q.column == '0 ? '0 : 66'(upper_carry_q));

  always_ff @(posedge clk_i) begin
    upper_carry_q <= upper[65:32];
    h_quotient_q <= upper_q.column == Top ? upper[33:0] : 34'(upper[31:0]);
    {h_reduction_q, h_lower_q} <= {h_quotient_q, h_reduction_q};
  end

  // Quotient and reduction, on one multiplier: q = −h₀/p mod 2^32, and then q·pⱼ.
  logic [31:0] q, q_q, left, right_q;
  logic [63:0] shared_q;

  assign q = reduction_q.column == '0 ? shared_q[31:0] : q_q;
  assign left = quotient_q.column == '0 ? h_quotient_q[31:0] : q;

  always_ff @(posedge clk_i) begin
    q_q <= q;
    right_q <= upper_q.column == '0 ? inverse_i : word(modulus_i, quotient_q.column);
    shared_q <= 64'(left) * 64'(right_q);
  end

  // Lower: s = (h + q·p) / 2^32.
  logic [63:0] lower;
  logic [31:0] lower_carry_q, lower_word_q;

  assign lower = 64'(h_lower_q) + (lower_q.column == Top ? '0 : shared_q)
      + (lower_q.column == '0 ? '0 : 64'(lower_carry_q));

  always_ff @(posedge clk_i) begin
    {lower_carry_q, lower_word_q} <= lower;
    if (lower_q.column == Top) sum_top_q <= lower[32];
  end

  for (genvar j = 0; j < Words; j++) begin : gen_sum
    always_ff @(posedge clk_i) if (lower_q.column == Bits'(j + 1)) sum_q[32*j+:32] <= lower[31:0];
  end

  // Compare: s − p. After the last row s < 2p, so one of the two is the result.
  logic [Width-1:0] difference_q;
  logic [32:0] difference;
  logic borrow_q;

  assign difference = 33'(lower_word_q) - 33'(word(modulus_i, compare_q.column - 1'b1))
      - 33'(borrow_q && compare_q.column != Bits'(1));

  always_ff @(posedge clk_i) begin
    if (compare_q.column != '0) {borrow_q, difference_q} <= {difference, difference_q[Width-1:32]};
  end

  assign result_o = borrow_q && !sum_top_q ? sum_q : difference_q;
endmodule
