// The instruction codes of the two cores. docs/codesign.md defines each.
package codesign_pkg;
  // An instruction is {opcode, 1'b0, d, a, b}, where d, a and b are slots of the Fp2 core's memory.
  localparam int SlotBits = 9;

  // Both cores.
  localparam logic [3:0] OpModulus = 4'd1;
  localparam logic [3:0] OpInverse = 4'd2;
  localparam logic [3:0] OpFactor = 4'd3;
  localparam logic [3:0] OpMultiply = 4'd4;

  // The Fp2 core alone.
  localparam logic [3:0] OpScale = 4'd5;
  localparam logic [3:0] OpAdd = 4'd6;
  localparam logic [3:0] OpSubtract = 4'd7;
  localparam logic [3:0] OpTimes = 4'd8;
  localparam logic [3:0] OpWrite = 4'd9;
  localparam logic [3:0] OpRead = 4'd10;
  localparam logic [3:0] OpBeta = 4'd11;
endpackage
