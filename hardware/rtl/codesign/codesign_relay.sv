// Lets the main processor of `dual` pass a run of instructions from the helper's FIFO to the core.
//
// It moves a word in each cycle, where a load and a store take about nine. The word 0 ends the run. Until then
// the processor's own commands wait, so the core sees everything in the order that the processor chose.
module codesign_relay (
    input logic clk_i,
    input logic rst_ni,

    input  logic start_valid_i,
    output logic start_ready_o,

    input  logic        own_valid_i,
    output logic        own_ready_o,
    input  logic        own_is_data_i,
    input  logic [31:0] own_i,

    input  logic        fifo_valid_i,
    output logic        fifo_ready_o,
    input  logic [31:0] fifo_i,

    output logic        command_valid_o,
    input  logic        command_ready_i,
    output logic        command_is_data_o,
    output logic [31:0] command_o
);
  logic relays_q, ends;

  assign ends = fifo_valid_i && fifo_i == '0;
  assign start_ready_o = !relays_q;
  assign own_ready_o = !relays_q && command_ready_i;
  assign fifo_ready_o = relays_q && (command_ready_i || ends);

  assign command_valid_o = relays_q ? fifo_valid_i && !ends : own_valid_i;
  assign command_is_data_o = !relays_q && own_is_data_i;
  assign command_o = relays_q ? fifo_i : own_i;

  always_ff @(posedge clk_i) relays_q <= rst_ni && (relays_q ? !ends : start_valid_i);
endmodule
