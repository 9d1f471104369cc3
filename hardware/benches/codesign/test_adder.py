"""The adder/subtractor against Python's integers."""

import random

import cocotb
import pytest
from cocotb.triggers import RisingEdge
from common import moduli, operand, simulate, stall, start


@pytest.mark.parametrize("words", [4, 12])
def test_adder(words):
    simulate("adder", Words=words)


async def check(dut, p, a, b, factor):
    for sign in (1, -1):
        dut.modulus_i.value, dut.subtract_i.value = p, int(sign < 0)
        dut.a_i.value, dut.b_i.value, dut.factor_i.value = a, b, factor
        dut.start_i.value = 1
        await RisingEdge(dut.clk_i)
        dut.start_i.value = 0
        steps = factor.bit_length() + factor.bit_count() - 1
        for cycle in range(2 * steps - 1, 0, -1):
            await RisingEdge(dut.clk_i)
            assert dut.done_o.value == (cycle == 1)
        await stall(dut.clk_i, 0.1)
        assert dut.result_o.value == (a + sign * factor * b) % p, (
            f"{a}, {sign * factor}, {b}, {p}"
        )


def fields(dut):
    words = int(dut.Words.value)
    return moduli(words, 32 * words)


@cocotb.test()
async def sums_and_differences(dut):
    await start(dut, dut.start_i)
    for p in fields(dut):
        for _ in range(20):
            # Next to where a correction begins: sums of p − 1 and p, and differences of 0 and −1.
            a = operand(p)
            for b in (operand(p), p - 1 - a, -a % p, a, (a + 1) % p):
                await check(dut, p, a, b, 1)


@cocotb.test()
async def small_multiples(dut):
    await start(dut, dut.start_i)
    for p in fields(dut):
        for factor in (*range(2, 17), 256, 511, random.randrange(17, 511)):
            await check(dut, p, 0, operand(p), factor)
