// The registers and the arithmetic. A register is a signed fixed-point number, with `Digits` on each side of the point.
//
// An operation reads a and b in cycles 0 and 1, prepares two terms in cycle 2, adds them in cycles 3 and 4, and
// writes d in cycle 5. A multiplication of n rows leaves in cycle 2, and comes back with its terms n + 8 cycles later.
//
// There are no interlocks: the program keeps operations apart.
module sequencer_datapath
  import sequencer_pkg::*;
#(
    parameter  int Width    = 384,
    parameter  int Digits   = 6,
    localparam int HalfBits = Digits * DigitBits
) (
    input logic clk_i,
    input logic rst_ni,

    input logic                    issue_i,
    input logic [             2:0] opcode_i,
    input logic [             2:0] amount_i,
    input logic [             2:0] first_i,
    input logic [RegisterBits-1:0] d_i,
    input logic [RegisterBits-1:0] a_i,
    input logic [RegisterBits-1:0] b_i,

    // In place of an operation: write to d the integer that `data_i` holds in cycle 2.
    input  logic                store_i,
    input  logic [HalfBits-1:0] data_i,
    // The integer part of a, in cycle 2.
    output logic [HalfBits-1:0] data_o
);
  localparam int Bits = 2 * HalfBits;

  // Cycles 0 and 1. Each operand has a copy of the registers.

  logic [5:3] writes_q;
  logic [5:3][RegisterBits-1:0] target_q;
  logic [Bits-1:0] result_q;

  for (genvar i = 0; i < 2; i++) begin : gen_operand
    logic [RegisterBits-1:0] address;
    logic [Bits-1:0] word, word_q;
    assign address = i == 0 ? a_i : b_i;

    sequencer_ram #(
        .Bits(Bits),
        .AddressBits(RegisterBits)
    ) u_registers (
        .clk_i,
        .write_i(writes_q[5]),
        .write_address_i(target_q[5]),
        .write_data_i(result_q),
        .read_i(1'b1),
        .read_address_i(address),
        .read_data_o(word)
    );
    always_ff @(posedge clk_i) word_q <= word;
  end

  logic [Bits-1:0] a, b;
  assign a = gen_operand[0].word_q;
  assign b = gen_operand[1].word_q;
  assign data_o = a[Bits-1:HalfBits];

  logic is_product;
  logic [2:1] is_linear_q, is_product_q, is_store_q;
  logic [2:1][2:0] amount_q, first_q;
  logic [2:1][RegisterBits-1:0] d_q;
  logic [2:0] opcode_q;
  logic uses_fraction_q, subtracts_q, drops_b_q, is_negative;

  assign is_product  = opcode_i == OpMul || opcode_i == OpMulFraction;
  // The sign steers every bit of b, so it is taken a cycle ahead.
  assign is_negative = gen_operand[0].word[Bits-1];

  always_ff @(posedge clk_i) begin
    is_linear_q <= rst_ni ? {is_linear_q[1], store_i || issue_i && !is_product} : '0;
    is_product_q <= rst_ni ? {is_product_q[1], issue_i && is_product} : '0;
    is_store_q <= {is_store_q[1], store_i};
    amount_q <= {amount_q[1], amount_i};
    first_q <= {first_q[1], first_i};
    d_q <= {d_q[1], d_i};
    opcode_q <= opcode_i;
    uses_fraction_q <= opcode_q == OpMulFraction;
    subtracts_q <= !is_store_q[1] && (opcode_q == OpSub || opcode_q == OpShrink && !is_negative);
    drops_b_q <= is_store_q[1] || opcode_q == OpLift && !is_negative;
  end

  // Cycle 2.

  logic [Bits-1:0] x_q, y_q, product, carries;
  logic carry_q, has_product;
  logic [RegisterBits-1:0] product_target;

  always_ff @(posedge clk_i) begin
    x_q <= has_product ? product : is_store_q[2] ? {data_i, HalfBits'(0)} : a;
    y_q <= has_product ? carries : drops_b_q ? '0 : (b << amount_q[2][1:0]) ^ {Bits{subtracts_q}};
    carry_q <= !has_product && subtracts_q;
    writes_q <= rst_ni ? {writes_q[4:3], has_product || is_linear_q[2]} : '0;
    target_q <= {target_q[4:3], has_product ? product_target : d_q[2]};
  end

  sequencer_multiplier #(
      .Width (Width),
      .Digits(Digits)
  ) u_multiplier (
      .clk_i,
      .rst_ni,
      .start_i(is_product_q[2]),
      .a_i(a[HalfBits+:Width+1]),
      .b_i(uses_fraction_q ? b[HalfBits-1:0] : b[Bits-1:HalfBits]),
      .first_digit_i(first_q[2]),
      .further_rows_i(amount_q[2]),
      .target_i(d_q[2]),
      .done_o(has_product),
      .product_o(product),
      .carries_o(carries),
      .target_o(product_target)
  );

  // Cycles 3 and 4.

  logic [Bits-1:0] sum;

  sequencer_adder #(
      .Digits(2 * Digits)
  ) u_adder (
      .clk_i,
      .x_i(x_q),
      .y_i(y_q),
      .carry_i(carry_q),
      .sum_o(sum)
  );

  always_ff @(posedge clk_i) result_q <= sum;
endmodule
