// A queue of Depth + 1 entries, whose head waits in the output register of its memory.
module codesign_fifo #(
    parameter int Width = 32,
    parameter int Depth = 512  // A power of two, from 2.
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic             in_valid_i,
    output logic             in_ready_o,
    input  logic [Width-1:0] in_data_i,

    output logic             out_valid_o,
    input  logic             out_ready_i,
    output logic [Width-1:0] out_data_o
);
  localparam int Bits = $clog2(Depth);

  logic [Width-1:0] entries[Depth];
  // The extra bit tells a full memory from an empty one.
  logic [Bits:0] write_q, read_q;
  logic push, fetch;

  assign in_ready_o = (write_q ^ read_q) != {1'b1, {Bits{1'b0}}};
  assign push = in_valid_i && in_ready_o;
  assign fetch = write_q != read_q && (!out_valid_o || out_ready_i);

  always_ff @(posedge clk_i) begin
    if (push) entries[write_q[Bits-1:0]] <= in_data_i;
    if (fetch) out_data_o <= entries[read_q[Bits-1:0]];
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      write_q <= '0;
      read_q <= '0;
      out_valid_o <= 1'b0;
    end else begin
      if (push) write_q <= write_q + 1'b1;
      if (fetch) read_q <= read_q + 1'b1;
      out_valid_o <= fetch || (out_valid_o && !out_ready_i);
    end
  end
endmodule
