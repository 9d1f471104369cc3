// x + y + carry, one cycle later. No carry chain is longer than a digit.
module sequencer_adder
  import sequencer_pkg::*;
#(
    parameter int Digits = 12
) (
    input logic clk_i,

    input logic [Digits*DigitBits-1:0] x_i,
    input logic [Digits*DigitBits-1:0] y_i,
    input logic                        carry_i,

    output logic [Digits*DigitBits-1:0] sum_o
);
  // Bit i tells whether the digit below digit i makes a carry, and whether it passes one on.
  logic [Digits-1:0] generates_q, propagates_q, carries;

  always_ff @(posedge clk_i) begin
    generates_q[0]  <= carry_i;
    propagates_q[0] <= 1'b0;
  end

  always_comb begin
    carries = generates_q;
    for (int i = 1; i < Digits; i++) carries[i] = generates_q[i] | propagates_q[i] & carries[i-1];
  end

  for (genvar i = 0; i < Digits; i++) begin : gen_digit
    logic [DigitBits-1:0] x, y, sum_q;
    assign x = x_i[i*DigitBits+:DigitBits];
    assign y = y_i[i*DigitBits+:DigitBits];

    if (i < Digits - 1) begin : gen_lower
      always_ff @(posedge clk_i) begin
        {generates_q[i+1], sum_q} <= {1'b0, x} + {1'b0, y};
        propagates_q[i+1] <= &(x ^ y);
      end
    end else begin : gen_top
      always_ff @(posedge clk_i) sum_q <= x + y;
    end

    assign sum_o[i*DigitBits+:DigitBits] = sum_q + DigitBits'(carries[i]);
  end
endmodule
