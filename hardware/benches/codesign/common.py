"""What the benches share: the simulator, hard operands, and streams that stall at random."""

import os
import random
from pathlib import Path

from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

RTL = Path(__file__).parents[2] / "rtl" / "codesign"
PERIOD_NS = 10

BN254_BEUCHAT = 0x2370FB049D410FBE4E761A9886E502417D023F40180000017E80600000000001
BLS12_381 = int(
    "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
    16,
)


def simulate(name, uses=(), **parameters):
    """Runs the bench `test_NAME.py` on the module `codesign_NAME`, which `uses` other files."""
    top = f"codesign_{name}"
    folder = Path(os.environ["SIM_BUILD"]) / "-".join(
        [top, *map(str, parameters.values())]
    )
    runner = get_runner("icarus")
    runner.build(
        sources=[RTL / f"codesign_{part}.sv" for part in (*uses, name)],
        hdl_toplevel=top,
        parameters=parameters,
        build_dir=folder,
        timescale=("1ns", "1ps"),
        always=True,
    )
    # The seed is fixed, and `assert` needs no rewriting, which would double the time to start.
    results = runner.test(
        test_module=f"test_{name}",
        hdl_toplevel=top,
        seed=1,
        extra_env={"COCOTB_REWRITE_ASSERTION_FILES": ""},
    )
    tests, failures = get_results(results)
    assert tests > 0 and failures == 0


async def start(dut, *idle_inputs):
    """Starts the clock, and resets the module with these inputs at 0."""
    Clock(dut.clk_i, PERIOD_NS, "ns", impl="gpi").start(start_high=False)
    await reset(dut, *idle_inputs)


async def reset(dut, *idle_inputs):
    """A reset of one cycle."""
    for signal in (dut.rst_ni, *idle_inputs):
        signal.value = 0
    await RisingEdge(dut.clk_i)
    dut.rst_ni.value = 1


def moduli(words, bits):
    """Odd moduli of up to `bits` bits: the largest, a sparse one, one of a word, and a curve's."""
    curve = {8: [BN254_BEUCHAT], 12: [BLS12_381]}.get(words, [])
    return [2**bits - 1, 2 ** (bits - 1) + 1, 2**32 - 5, *curve]


def operand(p):
    """An edge of the field, or a value whose words start or pass on carries."""
    if random.random() < 0.3:
        return random.choice([0, 1, p // 2, p // 2 + 1, p - 2, p - 1])
    value = 0
    for _ in range(0, p.bit_length(), 32):
        word = random.choice(
            [0, 1, 2**31, 2**32 - 1, 2**32 - 1, random.getrandbits(32)]
        )
        value = value << 32 | word
    return value % 2 ** p.bit_length() % p


def minus_inverse(p):
    """-1/p mod 2^32."""
    return -pow(p, -1, 2**32) % 2**32


async def stall(clock, chance):
    """With that chance, waits for a few cycles."""
    if random.random() < chance:
        await ClockCycles(clock, random.randint(1, 6))


async def handshake(clock, own, other):
    """Holds `own` at 1 up to the first edge at which `other` is 1 too."""
    own.value = 1
    await RisingEdge(clock)
    while not other.value:
        await RisingEdge(other)
        await RisingEdge(clock)
    own.value = 0
