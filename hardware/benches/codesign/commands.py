"""Drives either core through the two streams of its register port."""

from enum import IntEnum

import cocotb
from cocotb.triggers import ClockCycles, RisingEdge
from common import handshake, minus_inverse, stall

Opcode = IntEnum(
    "Opcode", "MODULUS INVERSE FACTOR MULTIPLY SCALE ADD SUBTRACT TIMES WRITE READ BETA"
)


class Script:
    """Commands, and what the core must answer to them."""

    def __init__(self, dut):
        self.dut, self.words = dut, int(dut.Words.value)
        self.commands, self.replies, self.illegal = [], [], 0

    def split(self, element):
        return [element >> 32 * i & 0xFFFFFFFF for i in range(self.words)]

    def data(self, element):
        self.commands += [(1, word) for word in self.split(element)]

    def instruct(self, opcode, d=0, a=0, b=0):
        self.commands.append((0, opcode << 28 | d << 18 | a << 9 | b))

    def instruct_illegally(self, opcode, **fields):
        self.instruct(opcode, **fields)
        self.illegal += 1

    def expect(self, element):
        self.replies += self.split(element)

    def load_modulus(self, p):
        self.p, self.over_r = p, pow(2, -32 * self.words, p)
        self.data(p)
        self.instruct(Opcode.MODULUS)
        self.data(minus_inverse(p))
        self.instruct(Opcode.INVERSE)

    async def send(self, stalls=0):
        dut = self.dut
        for is_data, word in self.commands:
            await stall(dut.clk_i, stalls)
            dut.command_is_data_i.value, dut.command_i.value = is_data, word
            await handshake(dut.clk_i, dut.command_valid_i, dut.command_ready_o)

    async def count_illegal(self):
        while True:
            await RisingEdge(self.dut.illegal_o)
            await RisingEdge(self.dut.clk_i)
            while self.dut.illegal_o.value:
                self.illegal -= 1
                await RisingEdge(self.dut.clk_i)

    async def run(self, stalls):
        """Sends and receives at once. Each side stalls before a word with the chance `stalls`."""
        dut = self.dut
        sender, counter = (
            cocotb.start_soon(self.send(stalls)),
            cocotb.start_soon(self.count_illegal()),
        )
        for i, word in enumerate(self.replies):
            await stall(dut.clk_i, stalls)
            await handshake(dut.clk_i, dut.reply_ready_i, dut.reply_valid_o)
            assert dut.reply_o.value == word, f"word {i} of the replies"
        await sender
        await ClockCycles(dut.clk_i, 4)
        counter.cancel()
        assert self.illegal == 0, "illegal_o must mark just the illegal instructions"
        assert not dut.reply_valid_o.value and not dut.busy_o.value
