"""The adder, with a new sum in each cycle."""

import random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge
from machine import DIGIT, provoking, run_bench

DIGITS = 12
BITS = DIGITS * DIGIT


def test_adder():
    run_bench(__file__, "sequencer_adder", Digits=DIGITS)


def operands():
    # A carry from each digit to each higher one.
    for low in range(0, BITS, DIGIT):
        for high in range(low + DIGIT, BITS + 1, DIGIT):
            yield 2**high - 2**low, 2**low, 0
    for _ in range(200):
        x = provoking(BITS)
        yield x, provoking(BITS), random.getrandbits(1)
        yield x, 2**BITS - 1 - x, random.getrandbits(1)


@cocotb.test()
async def sums(dut):
    Clock(dut.clk_i, 10, "ns", impl="gpi").start()
    await FallingEdge(dut.clk_i)
    for x, y, carry in operands():
        dut.x_i.value, dut.y_i.value, dut.carry_i.value = x, y, carry
        await FallingEdge(dut.clk_i)
        assert dut.sum_o.value == (x + y + carry) % 2**BITS, f"{x:x} + {y:x} + {carry}"
