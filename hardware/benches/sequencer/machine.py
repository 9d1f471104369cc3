"""The sequencer as docs/sequencer.md describes it, in Python's integers, and a way to run a bench."""

import os
import random
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from cocotb.clock import Clock
from cocotb.triggers import ClockCycles
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

DIGIT = 68


class Op(IntEnum):
    ADD = 1
    SUB = 2
    SHRINK = 3
    LIFT = 4
    MUL = 5
    MUL_FRACTION = 6


class Instruction(NamedTuple):
    opcode: int
    d: int = 0
    a: int = 0
    b: int = 0
    amount: int = 0
    first: int = 0

    @property
    def rows(self):
        return self.amount + 1 if self.opcode >= Op.MUL else 0

    @property
    def latency(self):
        return 14 + self.rows if self.rows else 6

    def encode(self, pause=0, last=False):
        operands = self.d | self.a << 9 | self.b << 18 | pause << 27
        action = self.opcode | self.amount << 3 | self.first << 6 | last << 9
        return action << 32 | operands

    def result(self, a, b, width, digits):
        """What it makes of the contents of two registers."""
        half = digits * DIGIT
        if self.rows:
            part = b >> half if self.opcode == Op.MUL else b
            return product(a >> half, part, self.first, self.rows, width, digits)
        is_negative = signed(a, 2 * half) < 0
        sign = {
            Op.ADD: 1,
            Op.SUB: -1,
            Op.SHRINK: 1 if is_negative else -1,
            Op.LIFT: int(is_negative),
        }[self.opcode]
        return (a + (sign * b << self.amount)) % 4**half


def signed(value, bits):
    return (value + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


def product(a, b, first, rows, width, digits):
    exact = signed(a, width + 1) * signed(b >> first * DIGIT, rows * DIGIT)
    return (exact << (digits - rows) * DIGIT) % 4 ** (digits * DIGIT)


def provoking(bits):
    """A value whose parts start carries or pass them on, at one of the sizes that the hardware cuts it into."""
    if random.random() < 0.25:
        return random.choice([0, 1, 2 ** (bits - 1) - 1, 2 ** (bits - 1), 2**bits - 1])
    size, value = random.choice([17, 24, DIGIT, 96]), 0
    ones = 2**size - 1
    for start in range(0, bits, size):
        parts = [0, 1, ones // 2 + 1, ones, ones, random.getrandbits(size)]
        value |= random.choice(parts) << start
    return value % 2**bits


def random_rows(digits):
    """The fields `amount` and `first` of a legal multiplication."""
    amount = random.randrange(digits)
    return amount, random.randrange(digits - amount)


async def power_up(dut):
    Clock(dut.clk_i, 10, "ns", impl="gpi").start(start_high=False)
    dut.rst_ni.value = 0
    await ClockCycles(dut.clk_i, 3)
    dut.rst_ni.value = 1


def run_bench(bench, top, **parameters):
    """Runs the cocotb tests in the file `bench` under Icarus."""
    files = (Path(__file__).parents[2] / "rtl/sequencer").glob("*.sv")
    build_dir = Path(os.environ["SIM_BUILD"], top + str(parameters.get("Width", "")))
    icarus = get_runner("icarus")
    icarus.build(
        sources=sorted(files, key=lambda file: not file.stem.endswith("_pkg")),
        always=True,
        build_dir=build_dir,
        hdl_toplevel=top,
        parameters=parameters,
        timescale=("1ns", "1ps"),
    )
    quick_start = {"COCOTB_REWRITE_ASSERTION_FILES": ""}
    report = icarus.test(Path(bench).stem, top, seed=1, extra_env=quick_start)
    ran, failed = get_results(report)
    assert ran and not failed
