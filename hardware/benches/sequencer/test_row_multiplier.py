"""The multiplier at each width, with products back to back and with gaps."""

import random

import cocotb
import pytest
from cocotb.triggers import FallingEdge
from machine import DIGIT, power_up, product, provoking, random_rows, run_bench


@pytest.mark.parametrize(("width", "digits"), [(288, 5), (384, 6), (480, 8)])
def test_multiplier(width, digits):
    run_bench(__file__, "sequencer_multiplier", Width=width, Digits=digits)


def factors(width, digits):
    def extremes(bits):
        return [2 ** (bits - 1) - 1, 2 ** (bits - 1), 2**bits - 1]

    for a in extremes(width + 1):
        for b in extremes(digits * DIGIT):
            yield a, b, digits - 1, 0
    for _ in range(100):
        yield provoking(width + 1), provoking(digits * DIGIT), *random_rows(digits)


@cocotb.test()
async def products(dut):
    width, digits = int(dut.Width.value), int(dut.Digits.value)
    starts, ends, cycle = {}, {}, 0
    for target, (a, b, amount, first) in enumerate(factors(width, digits)):
        rows = amount + 1
        starts[cycle] = 1, a, b, amount, first, target
        ends[cycle + rows + 8] = target, product(a, b, first, rows, width, digits)
        cycle += rows + random.choice([0, 0, 0, 1, 3])

    inputs = dut.start_i, dut.a_i, dut.b_i, dut.further_rows_i, dut.first_digit_i
    dut.start_i.value = 0
    await power_up(dut)
    for cycle in range(max(ends) + 10):
        await FallingEdge(dut.clk_i)
        noise = 0, provoking(width + 1), provoking(digits * DIGIT), 7, 7, 511
        for signal, value in zip((*inputs, dut.target_i), starts.get(cycle, noise)):
            signal.value = value
        assert dut.done_o.value == (cycle in ends)
        if cycle in ends:
            total = int(dut.product_o.value) + int(dut.carries_o.value)
            found = int(dut.target_o.value), total % 4 ** (digits * DIGIT)
            assert found == ends[cycle], f"product {found[0]}"
