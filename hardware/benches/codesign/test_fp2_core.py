"""The Fp2 core on random programs, against a model that finishes each instruction before the next."""

import random

import cocotb
import pytest
from cocotb.triggers import ClockCycles
from commands import Opcode, Script
from common import moduli, operand, reset, simulate, start

# So few that most instructions depend on a running product. They wrap around the end of the memory.
SLOTS = [509, 510, 511, 0, 1, 2, 3]


@pytest.mark.parametrize(("words", "queue_depth"), [(4, 4), (8, 1024)])
def test_fp2_core(words, queue_depth):
    uses = ["pkg", "fifo", "data_register", "multiplier", "adder", "fp2_product"]
    simulate("fp2_core", uses, Words=words, QueueDepth=queue_depth)


class Model(Script):
    """A script that knows what each slot must hold."""

    def load_field(self, p, minus_beta):
        self.load_modulus(p)
        self.instruct(Opcode.BETA, a=minus_beta)
        self.beta, self.slots = -minus_beta, {}
        for slot in SLOTS:
            self.write(slot)
        self.execute(Opcode.FACTOR)

    def write(self, slot):
        self.slots[slot] = operand(self.p)
        self.data(self.slots[slot])
        self.instruct(Opcode.WRITE, d=slot)

    def read(self, slot):
        self.instruct(Opcode.READ, a=slot)
        self.expect(self.slots[slot])

    def execute(self, opcode):
        """One instruction, on random slots."""
        d, a, b = random.choice(SLOTS[:-1]), random.choice(SLOTS), random.choice(SLOTS)
        x, y, results = self.slots[a], self.slots[b], []
        match opcode:
            case Opcode.WRITE:
                return self.write(d)
            case Opcode.READ:
                return self.read(a)
            case Opcode.FACTOR:
                self.factor = a, b
            case Opcode.ADD:
                results = [x + y]
            case Opcode.SUBTRACT:
                results = [x - y]
            case Opcode.TIMES:
                a = random.choice([1, 2, 3, 5, 15, 511])
                results = [a * y]
            case Opcode.MULTIPLY | Opcode.SCALE:
                re, im = (self.slots[slot] * self.over_r for slot in self.factor)
                y = y if opcode == Opcode.MULTIPLY else 0
                results = [re * x + self.beta * im * y, re * y + im * x]
        self.instruct(opcode, d, a, b)
        for i, result in enumerate(results):
            self.slots[(d + i) % 512] = result % self.p

    def execute_randomly(self, count):
        for _ in range(count):
            self.execute(Opcode(random.randint(Opcode.FACTOR, Opcode.READ)))
        for slot in SLOTS:
            self.read(slot)


def small_program(dut):
    model = Model(dut)
    model.load_field(2**127 - 1, 1)
    model.execute_randomly(20)
    return model


@cocotb.test(timeout_time=2, timeout_unit="ms")
@cocotb.parametrize(stalls=[0, 0.3])
async def programs_on_several_fields_under_back_pressure(dut, stalls):
    await start(dut, dut.command_valid_i, dut.reply_ready_i)
    model = Model(dut)
    for p, minus_beta in zip(
        moduli(model.words, 32 * model.words - 1), [1, 2, 511, 5], strict=False
    ):
        model.load_field(p, minus_beta)
        model.execute_randomly(1600 // model.words**2)
    await model.run(stalls)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def a_product_keeps_its_modulus_and_shares_the_write_port(dut):
    await start(dut, dut.command_valid_i, dut.reply_ready_i)
    model = Model(dut)
    model.load_field(p := 2**127 - 1, 1)
    re, im = (
        model.slots[slot] * model.slots[1] * model.over_r % p for slot in model.factor
    )
    # Each FACTOR takes one cycle, so the sums meet the product's two writes in every phase.
    for delay in range(3):
        model.instruct(Opcode.SCALE, 100 + 2 * delay, 1)
        for _ in range(delay):
            model.instruct(Opcode.FACTOR, 0, *model.factor)
        for _ in range(model.words**2):
            model.instruct(Opcode.ADD, 99, 1, 2)
    model.instruct(Opcode.SCALE, 106, 1)
    model.load_modulus(2**32 - 5)
    model.slots |= {99: (model.slots[1] + model.slots[2]) % p} | dict(
        enumerate([re, im] * 4, 100)
    )
    for slot in range(99, 108):
        model.read(slot)
    await model.run(0)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def an_illegal_instruction_is_marked_and_changes_nothing(dut):
    await start(dut, dut.command_valid_i, dut.reply_ready_i)
    model = small_program(dut)
    for opcode in (0, 12, 15, Opcode.TIMES, Opcode.BETA):
        model.instruct_illegally(opcode, d=1, a=0, b=2)
    model.read(1)
    model.execute(Opcode.MULTIPLY)
    model.execute_randomly(0)
    await model.run(0)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def a_reset_abandons_the_queue_and_the_product(dut):
    await start(dut, dut.command_valid_i, dut.reply_ready_i)
    script = Script(dut)
    for opcode in (Opcode.SCALE, Opcode.READ, Opcode.READ):
        script.instruct(opcode)
    await script.send()
    await ClockCycles(dut.clk_i, 12)
    assert dut.busy_o.value
    await reset(dut)
    await small_program(dut).run(0)
