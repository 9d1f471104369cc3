// The program's memories, and the walk through them.
//
// A program is a list of calls. Each runs a straight body of instructions, and names a frame of arguments: the
// registers that the body's highest operand numbers stand for. Nothing here ever sees data.
module sequencer_fetch
  import sequencer_pkg::*;
#(
    parameter int Digits = 6
) (
    input logic clk_i,
    input logic rst_ni,

    input logic                     write_call_i,
    input logic                     write_argument_i,
    input logic                     write_code_i,
    input logic [CodeAddressBits:0] write_index_i,
    input logic [             31:0] write_data_i,

    input  logic                       start_i,
    input  logic [CallAddressBits-1:0] start_call_i,
    output logic                       done_o,
    output logic                       illegal_o,

    output logic                    issue_o,
    output logic [             2:0] opcode_o,
    output logic [             2:0] amount_o,
    output logic [             2:0] first_o,
    output logic [RegisterBits-1:0] d_o,
    output logic [RegisterBits-1:0] a_o,
    output logic [RegisterBits-1:0] b_o
);
  localparam int InstructionBits = $bits(instruction_t);
  localparam int CallBits = $bits(call_t);

  // The next call is read long before it is needed, since even the shortest takes three cycles.

  logic [CallAddressBits-1:0] next_call_q;
  logic [1:0] starting_q;
  call_t next_call;
  logic enters;

  sequencer_ram #(
      .Bits(CallBits),
      .AddressBits(CallAddressBits)
  ) u_calls (
      .clk_i,
      .write_i(write_call_i),
      .write_address_i(write_index_i[CallAddressBits-1:0]),
      .write_data_i(write_data_i[CallBits-1:0]),
      .read_i(1'b1),
      .read_address_i(next_call_q),
      .read_data_o(next_call)
  );

  always_ff @(posedge clk_i) begin
    starting_q <= rst_ni ? {starting_q[0], start_i} : '0;
    if (start_i) next_call_q <= start_call_i;
    else if (enters) next_call_q <= next_call_q + 1'b1;
  end

  // Three stages, which all stand still during a pause: the address, the memory's word and the instruction.

  logic [CodeAddressBits-1:0] address_q;
  logic [ArgumentAddressBits-1:0] frame_q;
  logic [InstructionBits-1:0] word;
  instruction_t instruction_q;
  logic [2:0] is_valid_q;
  logic [4:0] pause_q;
  logic advances_q, is_last_call_q, is_ending_q, is_legal, executes, returns;
  logic [31:0] low_half_q;

  sequencer_ram #(
      .Bits(InstructionBits),
      .AddressBits(CodeAddressBits)
  ) u_code (
      .clk_i,
      .write_i(write_code_i && write_index_i[0]),
      .write_address_i(write_index_i[CodeAddressBits:1]),
      .write_data_i({write_data_i[InstructionBits-33:0], low_half_q}),
      .read_i(advances_q),
      .read_address_i(address_q),
      .read_data_o(word)
  );

  assign executes = advances_q && is_valid_q[2];
  assign returns  = executes && instruction_q.last;
  assign enters   = starting_q[1] || returns && !is_last_call_q;

  always_ff @(posedge clk_i) begin
    if (write_code_i && !write_index_i[0]) low_half_q <= write_data_i;

    if (advances_q) begin
      address_q <= address_q + 1'b1;
      instruction_q <= word;
      is_valid_q <= returns ? '0 : {is_valid_q[1:0], is_valid_q[0]};
    end
    if (enters) begin
      address_q <= next_call.body;
      frame_q <= next_call.frame;
      is_last_call_q <= next_call.last;
      is_valid_q <= 3'b001;
    end

    pause_q <= executes ? instruction_q.pause : pause_q - 5'(!advances_q);
    advances_q <= executes ? instruction_q.pause == 0 : pause_q <= 1;
    is_ending_q <= returns && is_last_call_q || is_ending_q && !advances_q;

    if (!rst_ni) begin
      is_valid_q <= '0;
      pause_q <= '0;
      advances_q <= 1'b1;
      is_ending_q <= 1'b0;
    end
  end

  // Two more stages look up the arguments.

  logic [2:0][RegisterBits-1:0] operands, registers;
  assign operands = {instruction_q.d, instruction_q.a, instruction_q.b};
  assign {d_o, a_o, b_o} = registers;

  for (genvar i = 0; i < 3; i++) begin : gen_operand
    logic [RegisterBits-1:0] operand, operand_q, argument, register_q;
    assign operand = operands[i];

    sequencer_ram #(
        .Bits(RegisterBits),
        .AddressBits(ArgumentAddressBits)
    ) u_arguments (
        .clk_i,
        .write_i(write_argument_i),
        .write_address_i(write_index_i[ArgumentAddressBits-1:0]),
        .write_data_i(write_data_i[RegisterBits-1:0]),
        .read_i(1'b1),
        .read_address_i(frame_q + ArgumentAddressBits'(operand[ArgumentSlotBits-1:0])),
        .read_data_o(argument)
    );

    always_ff @(posedge clk_i) begin
      operand_q  <= operand;
      register_q <= &operand_q[RegisterBits-1:ArgumentSlotBits] ? argument : operand_q;
    end
    assign registers[i] = register_q;
  end

  logic [2:0] opcode, amount, first;
  assign {opcode, amount, first} = {instruction_q.opcode, instruction_q.amount, instruction_q.first};

  // An illegal instruction is not issued. The reset that it causes drops those behind it before they write.
  always_comb begin
    case (opcode)
      OpAdd, OpSub, OpShrink, OpLift: is_legal = amount < 4 && first == 0;
      OpMul, OpMulFraction: is_legal = 4'(first) + 4'(amount) < 4'(Digits);
      default: is_legal = 1'b0;
    endcase
  end

  logic issue_q, done_q;
  logic [8:0] operation_q;

  always_ff @(posedge clk_i) begin
    {issue_o, issue_q} <= rst_ni ? {issue_q, executes && is_legal} : '0;
    {opcode_o, amount_o, first_o, operation_q} <= {operation_q, opcode, amount, first};
    {done_o, done_q} <= rst_ni ? {done_q, is_ending_q && advances_q} : '0;
    illegal_o <= rst_ni && executes && !is_legal;
  end
endmodule
