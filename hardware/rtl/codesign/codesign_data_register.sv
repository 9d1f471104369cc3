// Turns words into an element and an element into words, least significant first.
module codesign_data_register #(
    parameter int Words = 8
) (
    input logic clk_i,
    input logic rst_ni,

    // Neither a word nor an element may come while a reply is waiting.
    input  logic                shift_i,
    input  logic [        31:0] word_i,
    input  logic                load_i,
    input  logic [32*Words-1:0] element_i,
    output logic [32*Words-1:0] element_o,

    output logic        reply_valid_o,
    input  logic        reply_ready_i,
    output logic [31:0] reply_o
);
  localparam int CountBits = $clog2(Words + 1);

  logic [CountBits-1:0] unread_q;
  logic replies;

  assign reply_valid_o = unread_q != '0;
  assign reply_o = element_o[31:0];
  assign replies = reply_valid_o && reply_ready_i;

  always_ff @(posedge clk_i) begin
    if (load_i) element_o <= element_i;
    else if (shift_i || replies) element_o <= {word_i, element_o[32*Words-1:32]};
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) unread_q <= '0;
    else if (load_i) unread_q <= CountBits'(Words);
    else if (replies) unread_q <= unread_q - 1'b1;
  end
endmodule
