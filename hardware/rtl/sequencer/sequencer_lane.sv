// A slice of one factor times a digit of the other, six cycles later. Both are signed.
//
// They are cut into four parts each. A tile multiplies two parts, of 25 and 18 signed bits, as a DSP48E1 does.
module sequencer_lane
  import sequencer_pkg::*;
(
    input logic clk_i,

    input logic [ LaneBits:0] slice_i,
    input logic [DigitBits:0] digit_i,

    output logic [LaneBits+DigitBits+1:0] product_o
);
  localparam int LimbBits = LaneBits / 4;
  localparam int PartBits = DigitBits / 4;
  localparam int TileBits = LimbBits + PartBits + 2;
  localparam int ColumnBits = LimbBits + DigitBits + 2;

  logic [ LaneBits:0] slice_q;
  logic [DigitBits:0] digit_q;

  always_ff @(posedge clk_i) slice_q <= slice_i;
  // Lanes lie far apart, so each keeps its own copy.
  (* keep *) always_ff @(posedge clk_i) digit_q <= digit_i;

  logic [4*ColumnBits-1:0] columns;
  logic [2*(ColumnBits+LimbBits)-1:0] column_pairs;

  for (genvar i = 0; i < 4; i++) begin : gen_column
    logic signed [LimbBits:0] limb;
    logic [4*TileBits-1:0] tiles_q;
    logic [2*(TileBits+PartBits)-1:0] tile_pairs;
    assign limb = {i == 3 && slice_q[LaneBits], slice_q[i*LimbBits+:LimbBits]};

    for (genvar j = 0; j < 4; j++) begin : gen_tile
      logic signed [PartBits:0] part;
      assign part = {j == 3 && digit_q[DigitBits], digit_q[j*PartBits+:PartBits]};
      always_ff @(posedge clk_i) tiles_q[j*TileBits+:TileBits] <= limb * part;
    end

    sequencer_pairs #(
        .Terms (4),
        .Bits  (TileBits),
        .Stride(PartBits)
    ) u_tile_pairs (
        .clk_i,
        .terms_i(tiles_q),
        .sums_o (tile_pairs)
    );

    sequencer_pairs #(
        .Bits  (TileBits + PartBits),
        .Stride(2 * PartBits)
    ) u_column (
        .clk_i,
        .terms_i(tile_pairs),
        .sums_o (columns[i*ColumnBits+:ColumnBits])
    );
  end

  sequencer_pairs #(
      .Terms (4),
      .Bits  (ColumnBits),
      .Stride(LimbBits)
  ) u_column_pairs (
      .clk_i,
      .terms_i(columns),
      .sums_o (column_pairs)
  );

  sequencer_pairs #(
      .Bits  (ColumnBits + LimbBits),
      .Stride(2 * LimbBits)
  ) u_product (
      .clk_i,
      .terms_i(column_pairs),
      .sums_o (product_o)
  );
endmodule
