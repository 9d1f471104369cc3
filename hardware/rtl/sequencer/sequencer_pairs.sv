// One level of a tree of adders. Signed terms that stand `Stride` bits apart are added in pairs, in one cycle.
//
// Each sum must fit `Stride` more bits than a term has, as the parts of a product do.
module sequencer_pairs #(
    parameter  int Terms  = 2,
    parameter  int Bits   = 43,
    parameter  int Stride = 17,
    localparam int Sums   = (Terms + 1) / 2
) (
    input logic clk_i,

    input  logic [        Terms*Bits-1:0] terms_i,
    output logic [Sums*(Bits+Stride)-1:0] sums_o
);
  logic [2*Sums*Bits-1:0] terms;
  assign terms = (2 * Sums * Bits)'(terms_i);

  for (genvar i = 0; i < Sums; i++) begin : gen_sum
    logic signed [Bits-1:0] low, high, upper;
    assign {high, low} = terms[2*i*Bits+:2*Bits];
    assign upper = high + (low >>> Stride);
    always_ff @(posedge clk_i) sums_o[i*(Bits+Stride)+:Bits+Stride] <= {upper, low[Stride-1:0]};
  end
endmodule
