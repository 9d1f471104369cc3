"""Random operations on a few registers, each as early as the documented latencies allow."""

import random

import cocotb
from cocotb.triggers import ClockCycles, FallingEdge
from machine import DIGIT, Instruction, Op, power_up, provoking, random_rows, run_bench

WIDTH, DIGITS, REGISTERS = 384, 6, 12
HALF = DIGITS * DIGIT


def test_datapath():
    run_bench(__file__, "sequencer_datapath", Width=WIDTH, Digits=DIGITS)


def random_instruction():
    opcode = random.choice(list(Op))
    fields = random_rows(DIGITS) if opcode >= Op.MUL else (random.randrange(4), 0)
    return Instruction(opcode, *random.choices(range(REGISTERS), k=3), *fields)


async def store(dut, register, integer):
    dut.store_i.value, dut.d_i.value, dut.data_i.value = 1, register, integer
    await FallingEdge(dut.clk_i)
    dut.store_i.value = 0
    await ClockCycles(dut.clk_i, 5, FallingEdge)


async def run(dut, program):
    written, multiplier_free, cycle, writes = [0] * REGISTERS, 0, 0, set()
    for step in program:
        earliest = max(written[step.a], written[step.b], written[step.d])
        earliest = max(earliest, multiplier_free if step.rows else 0)
        while cycle < earliest or cycle + step.latency in writes:
            await FallingEdge(dut.clk_i)
            cycle += 1
        for field, value in step._asdict().items():
            getattr(dut, f"{field}_i").value = int(value)
        dut.issue_i.value = 1
        written[step.d] = cycle + step.latency
        writes.add(written[step.d])
        multiplier_free = max(multiplier_free, cycle + step.rows)
        await FallingEdge(dut.clk_i)
        dut.issue_i.value = 0
        cycle += 1
    await ClockCycles(dut.clk_i, max(written) - cycle, FallingEdge)


@cocotb.test()
async def programs(dut):
    dut.issue_i.value = dut.store_i.value = dut.b_i.value = 0
    await power_up(dut)
    await FallingEdge(dut.clk_i)
    for _ in range(8):
        registers = [provoking(HALF) << HALF for _ in range(REGISTERS)]
        for register, value in enumerate(registers):
            await store(dut, register, value >> HALF)
        program = [random_instruction() for _ in range(20)]
        await run(dut, program)
        for step in program:
            a, b = registers[step.a], registers[step.b]
            registers[step.d] = step.result(a, b, WIDTH, DIGITS)
        for register, value in enumerate(registers):
            dut.a_i.value = register
            await ClockCycles(dut.clk_i, 2, FallingEdge)
            assert dut.a.value == value, f"register {register} after {program}"
            assert dut.data_o.value == value >> HALF
