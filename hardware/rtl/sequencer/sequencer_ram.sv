// A block RAM with one port for writes and one for reads.
module sequencer_ram #(
    parameter int Bits = 32,
    parameter int AddressBits = 9
) (
    input logic clk_i,

    input logic                   write_i,
    input logic [AddressBits-1:0] write_address_i,
    input logic [       Bits-1:0] write_data_i,

    input  logic                   read_i,
    input  logic [AddressBits-1:0] read_address_i,
    output logic [       Bits-1:0] read_data_o
);
  // Nothing uses a word that is read while it is written, so that case needs no bypass.
  (* no_rw_check *) logic [Bits-1:0] words[2**AddressBits];

  always_ff @(posedge clk_i) begin
    if (write_i) words[write_address_i] <= write_data_i;
    if (read_i) read_data_o <= words[read_address_i];
  end
endmodule
