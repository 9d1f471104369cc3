"""The Montgomery multiplier against Python's integers."""

import cocotb
import pytest
from cocotb.simtime import get_sim_time
from cocotb.triggers import RisingEdge
from common import PERIOD_NS, minus_inverse, moduli, operand, simulate, start


@pytest.mark.parametrize(("words", "terms"), [(4, 1), (5, 2), (8, 1), (12, 2)])
def test_multiplier(words, terms):
    simulate("multiplier", Words=words, Terms=terms)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def sums_of_products_are_exact_and_take_a_fixed_time(dut):
    words, terms = int(dut.Words.value), int(dut.Terms.value)
    width = 32 * words
    await start(dut, dut.start_i)
    for p in moduli(words, width + 1 - terms):
        dut.modulus_i.value, dut.inverse_i.value = p, minus_inverse(p)
        # The largest sum; and where 3 divides p, one that is exactly p before the last subtraction.
        cases = [[(p - 1, p - 1)] * terms, [(p // 3, 3)] * terms]
        cases += [
            [(operand(p), operand(p)) for _ in range(terms)]
            for _ in range(1000 // words**2)
        ]
        for pairs in cases:
            dut.start_i.value = 1
            await RisingEdge(dut.clk_i)
            began, dut.start_i.value = get_sim_time("ns"), 0
            dut.a_i.value = sum(a << width * t for t, (a, _) in enumerate(pairs))
            dut.b_i.value = sum(b << width * t for t, (_, b) in enumerate(pairs))
            await RisingEdge(dut.done_o)
            await RisingEdge(dut.clk_i)
            expected = sum(a * b for a, b in pairs) * pow(2, -width, p) % p
            assert dut.result_o.value == expected, f"{pairs} modulo {p}"
            assert get_sim_time("ns") - began == (words * (words + 1) + 7) * PERIOD_NS
