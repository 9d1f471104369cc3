// The instruction, data-in, data-out and status registers of a device, as a Wishbone slave.
//
// Writes become one ordered stream of commands, and reads of data-out take from a stream of replies.
// The acknowledgement waits for the device, so firmware never has to poll.
module codesign_register_port (
    input  logic        stb_i,
    input  logic        we_i,
    input  logic [ 1:0] adr_i,
    input  logic [31:0] dat_i,
    output logic [31:0] dat_o,
    output logic        ack_o,
    output logic        err_o,  // A register was accessed in the wrong direction.

    output logic        command_valid_o,
    input  logic        command_ready_i,
    output logic        command_is_data_o,
    output logic [31:0] command_o,

    input  logic        reply_valid_i,
    output logic        reply_ready_o,
    input  logic [31:0] reply_i
);
  localparam logic [1:0] Instruction = 2'd0, DataIn = 2'd1, DataOut = 2'd2, Status = 2'd3;

  logic reads_status;

  assign command_valid_o = stb_i && we_i && (adr_i == Instruction || adr_i == DataIn);
  assign command_is_data_o = adr_i == DataIn;
  assign command_o = dat_i;
  assign reply_ready_o = stb_i && !we_i && adr_i == DataOut;
  assign reads_status = stb_i && !we_i && adr_i == Status;

  assign dat_o = adr_i == Status ? {30'b0, reply_valid_i, command_ready_i} : reply_i;
  assign ack_o = (command_valid_o && command_ready_i) || (reply_ready_o && reply_valid_i) || reads_status;
  assign err_o = stb_i && !(command_valid_o || reply_ready_o || reads_status);
endmodule
