// a times some digits of b, at one digit in each cycle. The highest of those digits is signed, as a is.
//
// The product has its point above as many digits as were multiplied, which is the division of Montgomery's method.
// It is `product_o + carries_o` in the cycle `rows + 8` after the start. The next start may come after `rows` cycles.
module sequencer_multiplier
  import sequencer_pkg::*;
#(
    parameter int Width  = 384,
    parameter int Digits = 6
) (
    input logic clk_i,
    input logic rst_ni,

    input logic                        start_i,
    input logic [             Width:0] a_i,
    input logic [Digits*DigitBits-1:0] b_i,
    input logic [                 2:0] first_digit_i,
    input logic [                 2:0] further_rows_i,
    input logic [    RegisterBits-1:0] target_i,

    output logic                          done_o,
    output logic [2*Digits*DigitBits-1:0] product_o,
    output logic [2*Digits*DigitBits-1:0] carries_o,
    output logic [      RegisterBits-1:0] target_o
);
  localparam int Lanes = Width / LaneBits;
  localparam int LaneProductBits = LaneBits + DigitBits + 2;
  localparam int Pairs = (Lanes + 1) / 2;
  localparam int PairBits = LaneProductBits + LaneBits;
  localparam int RowBits = (Digits + 1) * DigitBits;
  // A row passes the factors' registers, six in the lanes and the pairs', and then reaches the sum.
  localparam int Depth = 8;

  // The factors of each row.

  logic [Width:0] a_q;
  logic [Digits*DigitBits-1:0] b_q;
  logic [DigitBits-1:0] digits[8], digit;
  logic [2:0] index_q, further_q;

  // No legal index is beyond the last digit, so the others may choose any.
  for (genvar i = 0; i < 8; i++) begin : gen_choice
    assign digits[i] = b_q[i%Digits*DigitBits+:DigitBits];
  end
  assign digit = digits[index_q];

  always_ff @(posedge clk_i) begin
    if (start_i) {a_q, b_q} <= {a_i, b_i};
    index_q   <= start_i ? first_digit_i : index_q + 3'(further_q != 0);
    further_q <= !rst_ni ? '0 : start_i ? further_rows_i : further_q - 3'(further_q != 0);
  end

  // What travels beside the rows.

  logic [Depth-1:0] is_first_q;
  logic [Depth:0] is_last_q;
  logic [Depth:0][RegisterBits-1:0] targets_q;

  always_ff @(posedge clk_i) begin
    is_first_q <= {is_first_q[Depth-2:0], start_i};
    is_last_q  <= rst_ni ? {is_last_q[Depth-1:0], start_i ? further_rows_i == 0 : further_q == 1} : '0;
    targets_q  <= {targets_q[Depth-1:0], start_i ? target_i : targets_q[0]};
  end

  assign done_o   = is_last_q[Depth];
  assign target_o = targets_q[Depth];

  // A row, as one signed term for each pair of lanes.

  logic [Lanes*LaneProductBits-1:0] lane_products;
  logic [Pairs*PairBits-1:0] pairs;
  logic [3*RowBits-1:0] terms;

  for (genvar i = 0; i < Lanes; i++) begin : gen_lane
    logic [LaneBits:0] slice;
    assign slice = {i == Lanes - 1 && a_q[Width], a_q[i*LaneBits+:LaneBits]};
    sequencer_lane u_lane (
        .clk_i,
        .slice_i  (slice),
        .digit_i  ({is_last_q[0] && digit[DigitBits-1], digit}),
        .product_o(lane_products[i*LaneProductBits+:LaneProductBits])
    );
  end

  sequencer_pairs #(
      .Terms (Lanes),
      .Bits  (LaneProductBits),
      .Stride(LaneBits)
  ) u_pairs (
      .clk_i,
      .terms_i(lane_products),
      .sums_o (pairs)
  );

  for (genvar i = 0; i < 3; i++) begin : gen_term
    if (i < Pairs) begin : gen_pair
      logic signed [PairBits-1:0] pair;
      assign pair = pairs[i*PairBits+:PairBits];
      assign terms[i*RowBits+:RowBits] = RowBits'(pair) << 2 * i * LaneBits;
    end else begin : gen_none
      assign terms[i*RowBits+:RowBits] = '0;
    end
  end

  // The sum moves down by a digit for each row. A digit's carry waits for a cycle, and so stays where it is.

  logic [RowBits-1:0] sum_q, moved;
  logic [(Digits-1)*DigitBits-1:0] settled_q;
  logic [Digits*DigitBits-1:0] carries;
  logic is_first;

  assign is_first = is_first_q[Depth-1];
  assign moved = is_first ? '0 : {{DigitBits{sum_q[RowBits-1]}}, sum_q[RowBits-1:DigitBits]};

  always_ff @(posedge clk_i) begin
    settled_q <= is_first ? '0 : {sum_q[DigitBits-1:0], settled_q[(Digits-1)*DigitBits-1:DigitBits]};
  end

  for (genvar i = 0; i <= Digits; i++) begin : gen_digit
    // Four digits and a carry of at most 3 make a carry of at most 3.
    localparam int Bits = i < Digits ? DigitBits + 2 : DigitBits;
    logic [Bits-1:0] total;
    assign total = Bits'(moved[i*DigitBits+:DigitBits]) + Bits'(terms[i*DigitBits+:DigitBits]) +
        Bits'(terms[RowBits+i*DigitBits+:DigitBits]) + Bits'(terms[2*RowBits+i*DigitBits+:DigitBits]);

    if (i < Digits) begin : gen_lower
      logic [1:0] carry_q, carry;
      assign carry = is_first ? '0 : carry_q;
      assign carries[i*DigitBits+:DigitBits] = DigitBits'(carry_q);
      always_ff @(posedge clk_i) {carry_q, sum_q[i*DigitBits+:DigitBits]} <= total + Bits'(carry);
    end else begin : gen_top
      always_ff @(posedge clk_i) sum_q[i*DigitBits+:DigitBits] <= total;
    end
  end

  assign product_o = {sum_q, settled_q};
  assign carries_o = {carries, {(Digits * DigitBits) {1'b0}}};
endmodule
