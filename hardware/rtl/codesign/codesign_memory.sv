// A processor's program and data, on two Wishbone ports.
//
// A write takes one cycle. A read takes two, and each further word of a cache line one more.
module codesign_memory #(
    parameter int Depth = 1024  // In words: whole cache lines of eight.
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic                     fetch_stb_i,
    input  logic                     fetch_continues_i,  // The next word of the line follows.
    input  logic [$clog2(Depth)-1:0] fetch_adr_i,
    output logic [             31:0] fetch_dat_o,
    output logic                     fetch_ack_o,

    // Writes work during a reset too.
    input  logic                     data_stb_i,
    input  logic                     data_continues_i,
    input  logic                     data_we_i,
    input  logic [              3:0] data_sel_i,
    input  logic [$clog2(Depth)-1:0] data_adr_i,
    input  logic [             31:0] data_dat_i,
    output logic [             31:0] data_dat_o,
    output logic                     data_ack_o
);
  localparam int Bits = $clog2(Depth);

  logic [31:0] words[Depth];
  logic [Bits-1:0] fetch_address, data_address;
  logic writes, read_ack_q;

  // While one word is acknowledged, the next is being read.
  assign fetch_address = {fetch_adr_i[Bits-1:3], fetch_adr_i[2:0] + 3'(fetch_ack_o)};
  assign data_address = {data_adr_i[Bits-1:3], data_adr_i[2:0] + 3'(read_ack_q)};
  assign writes = data_stb_i && data_we_i;
  assign data_ack_o = writes || read_ack_q;

  always_ff @(posedge clk_i) begin
    fetch_ack_o <= rst_ni && fetch_stb_i && (!fetch_ack_o || fetch_continues_i);
    read_ack_q  <= rst_ni && data_stb_i && !data_we_i && (!read_ack_q || data_continues_i);
  end

  always_ff @(posedge clk_i) begin
    fetch_dat_o <= words[fetch_address];
    data_dat_o  <= words[data_address];
    for (int i = 0; i < 4; i++) begin
      if (writes && data_sel_i[i]) words[data_address][8*i+:8] <= data_dat_i[8*i+:8];
    end
  end
endmodule
