// Generated from scheduler/src/isa.rs and driver/src/map.rs by `cargo run -p sequencer -- package`.
package sequencer_pkg;
  localparam int DigitBits = 68;
  localparam int LaneBits = 96;
  localparam int RegisterBits = 9;
  localparam int ArgumentSlotBits = 6;
  localparam int CodeAddressBits = 12;
  localparam int ArgumentAddressBits = 12;
  localparam int CallAddressBits = 10;
  localparam int BusAddressBits = 16;

  typedef enum logic [2:0] {
    OpAdd = 1,
    OpSub = 2,
    OpShrink = 3,
    OpLift = 4,
    OpMul = 5,
    OpMulFraction = 6
  } opcode_e;

  typedef struct packed {
    logic [0:0] last;
    logic [2:0] first;
    logic [2:0] amount;
    logic [2:0] opcode;
    logic [4:0] pause;
    logic [8:0] b;
    logic [8:0] a;
    logic [8:0] d;
  } instruction_t;

  typedef struct packed {
    logic [0:0] last;
    logic [11:0] frame;
    logic [11:0] body;
  } call_t;

  typedef enum logic [2:0] {
    StateReset = 0,
    StateReady = 1,
    StateBusy = 2,
    StateIllegalInstruction = 3,
    StateWriteWhileBusy = 4
  } state_e;

  localparam logic [31:0] Identity = 'h31534c50;

  localparam logic [BusAddressBits-1:0] AddressIdentity = 'h0000;
  localparam logic [BusAddressBits-1:0] AddressWidth = 'h0004;
  localparam logic [BusAddressBits-1:0] AddressState = 'h0008;
  localparam logic [BusAddressBits-1:0] AddressCycles = 'h000c;
  localparam logic [BusAddressBits-1:0] AddressClear = 'h0010;
  localparam logic [BusAddressBits-1:0] AddressStart = 'h0014;
  localparam logic [BusAddressBits-1:0] AddressStore = 'h0018;
  localparam logic [BusAddressBits-1:0] AddressFetch = 'h001c;
  localparam logic [BusAddressBits-1:0] AddressData = 'h0100;
  localparam logic [BusAddressBits-1:0] AddressCalls = 'h1000;
  localparam logic [BusAddressBits-1:0] AddressArguments = 'h4000;
  localparam logic [BusAddressBits-1:0] AddressCode = 'h8000;
endpackage
