"""The whole sequencer behind cocotbext-axi's manager, with each of the five channels stalling at random."""

import itertools
import logging
import random

import cocotb
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp
from machine import DIGIT, Instruction, Op, power_up, provoking, run_bench, signed

IDENTITY, WIDTH, STATE, CYCLES, CLEAR, START, STORE, FETCH = range(0, 32, 4)
DATA, CALLS, ARGUMENTS, CODE = 0x100, 0x1000, 0x4000, 0x8000
RESET, READY, BUSY, ILLEGAL_INSTRUCTION, WRITE_WHILE_BUSY = range(5)
DATA_BITS, DATA_BYTES, FIRST_ARGUMENT = 6 * DIGIT, 52, 448


def test_port():
    run_bench(__file__, "sequencer")


class Port(AxiLiteMaster):
    def __init__(self, dut, stalls):
        logging.getLogger("cocotb.sequencer.s_axi").setLevel(logging.WARNING)
        bus = AxiLiteBus.from_prefix(dut, "s_axi")
        super().__init__(bus, dut.clk_i, dut.rst_ni, reset_active_level=False)
        writes, reads = self.write_if, self.read_if
        channels = writes.aw_channel, writes.w_channel, writes.b_channel
        for channel in (*channels, reads.ar_channel, reads.r_channel):
            channel.set_pause_generator(
                random.random() < stalls for _ in itertools.count()
            )

    async def store(self, register, integer):
        await self.write(DATA, integer.to_bytes(DATA_BYTES, "little"))
        await self.write_dword(STORE, register)

    async def fetch(self, register):
        await self.write_dword(FETCH, register)
        return int.from_bytes((await self.read(DATA, DATA_BYTES)).data, "little")

    async def call(self, number, body, frame=0, last=True):
        await self.write_dword(CALLS + 4 * number, body | frame << 12 | last << 24)

    async def run(self, call):
        await self.write_dword(START, call)
        while (state := await self.read_dword(STATE)) == BUSY:
            pass
        return state


async def ready_port(dut, stalls=0.5):
    port = Port(dut, stalls)
    await power_up(dut)
    assert await port.read_dword(STATE) == RESET
    await port.write_dword(CLEAR, 0)
    return port


bench = cocotb.test(timeout_time=100, timeout_unit="us")


@bench
async def values_pass_through_the_window_beside_other_reads(dut):
    port = await ready_port(dut)

    async def identify():
        for _ in range(30):
            assert (await port.read(IDENTITY, 4)).data == b"PLS1"
            assert await port.read_dwords(WIDTH, 2) == [384, READY]

    reader = cocotb.start_soon(identify())
    values = {register: provoking(DATA_BITS) for register in (0, 1, 256, 511)}
    for register, value in values.items():
        await port.store(register, value)
    for register, value in values.items():
        assert await port.fetch(register) == value
    await reader


@bench
async def a_fetch_right_behind_a_store_waits_for_it(dut):
    port = await ready_port(dut, stalls=0)
    for value in (1, 2):
        await port.write(DATA, value.to_bytes(DATA_BYTES, "little"))
        # FETCH follows STORE in the map, so these two go out back to back.
        await port.write_dwords(STORE, [3, 3])
        assert await port.read_dword(DATA) == value


@bench
async def partial_words_are_refused_and_gaps_are_empty(dut):
    port = await ready_port(dut)
    await port.write_dword(DATA, 0x12345678)
    for offset, data in ((0, b"ab"), (3, b"c")):
        assert (await port.write(DATA + offset, data)).resp == AxiResp.SLVERR
    for gap in (0x20, DATA + DATA_BYTES, DATA + 0x2000):
        assert (await port.write(gap, b"abcd")).resp == AxiResp.OKAY
        assert await port.read_dword(gap) == 0
    assert await port.read_dword(DATA) == 0x12345678


@bench
async def two_calls_share_a_body_at_the_ends_of_the_memories(dut):
    port = await ready_port(dut)
    x, y = random.getrandbits(380), random.getrandbits(400)
    await port.store(5, x)
    await port.store(6, y)
    source, target = FIRST_ARGUMENT, FIRST_ARGUMENT + 1
    multiply = Instruction(Op.MUL, 9, source, 6, amount=5).encode(pause=19)
    subtract = Instruction(Op.SUB, target, 9, 5, amount=1).encode(pause=3, last=True)
    await port.write_qwords(CODE + 8 * 4094, [multiply, subtract])
    await port.write_dwords(ARGUMENTS + 4 * 4093, [5, 7, 500])
    await port.call(1022, 4094, 4093, last=False)
    await port.call(1023, 4094, 4094)

    assert await port.run(1022) == READY
    assert await port.read_dword(CYCLES) == 5 + 2 * (20 + 6)
    first = (x * y >> DATA_BITS) - 2 * x
    assert signed(await port.fetch(7), DATA_BITS) == first
    assert signed(await port.fetch(500), DATA_BITS) == (first * y >> DATA_BITS) - 2 * x


@bench
async def an_illegal_instruction_stops_the_run_and_all_writes(dut):
    port = await ready_port(dut)
    await port.store(1, 3)
    await port.call(0, 0)
    double = Instruction(Op.ADD, 1, 1, 1)
    await port.write_qword(CODE + 8, double.encode(pause=3, last=True))
    for change in (
        {"opcode": 0},
        {"opcode": 7},
        {"amount": 4},
        {"first": 1},
        {"opcode": Op.MUL, "amount": 6},
        {"opcode": Op.MUL_FRACTION, "amount": 3, "first": 3},
    ):
        await port.write_qword(CODE, double._replace(**change).encode())
        assert await port.run(0) == ILLEGAL_INSTRUCTION
        await port.store(1, 4)
        await port.write_dword(CLEAR, 0)
        assert await port.fetch(1) == 3


@bench
async def a_write_while_busy_is_dropped_and_stops_the_run(dut):
    port = await ready_port(dut)
    await port.store(1, 3)
    idle = Instruction(Op.ADD, 2, 1, 1).encode(pause=31)
    double = Instruction(Op.ADD, 1, 1, 1).encode(pause=3, last=True)
    await port.write_qwords(CODE, [idle, idle, double])
    await port.call(0, 0)
    await port.write_dword(START, 0)
    await port.write_dword(CALLS, 2**24 | 100)
    assert await port.run(0) == WRITE_WHILE_BUSY
    await port.write_dword(CLEAR, 0)
    assert await port.fetch(1) == 3
    assert await port.run(0) == READY
    assert await port.fetch(1) == 6
