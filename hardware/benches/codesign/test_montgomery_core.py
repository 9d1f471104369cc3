"""The Montgomery core through its streams."""

import cocotb
import pytest
from cocotb.triggers import ClockCycles
from commands import Opcode, Script
from common import moduli, operand, reset, simulate, start


@pytest.mark.parametrize("words", [4, 8])
def test_montgomery_core(words):
    simulate("montgomery_core", ["pkg", "data_register", "multiplier"], Words=words)


def products(dut):
    """For each modulus, a factor that serves several products, and illegal instructions between them."""
    script = Script(dut)
    for p in moduli(script.words, 32 * script.words):
        script.load_modulus(p)
        script.data(factor := operand(p) or p - 1)
        script.instruct(Opcode.FACTOR)
        for illegal in (0, Opcode.SCALE, 15):
            script.data(other := operand(p))
            script.instruct_illegally(illegal)
            script.instruct(Opcode.MULTIPLY)
            script.expect(factor * other * script.over_r % p)
    return script


@cocotb.test(timeout_time=1, timeout_unit="ms")
@cocotb.parametrize(stalls=[0, 0.4])
async def multiplies_under_back_pressure(dut, stalls):
    await start(dut, dut.command_valid_i, dut.reply_ready_i)
    await products(dut).run(stalls)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def a_reset_abandons_a_product(dut):
    await start(dut, dut.command_valid_i, dut.reply_ready_i)
    script = Script(dut)
    script.instruct(Opcode.MULTIPLY)
    await script.send()
    await ClockCycles(dut.clk_i, 12)
    assert dut.busy_o.value
    await reset(dut)
    await products(dut).run(0)
