"""The relay between two sources and a core that all stall at random."""

import random

import cocotb
from cocotb.triggers import RisingEdge
from common import handshake, simulate, stall, start


def test_relay():
    simulate("relay")


async def process(dut, turns):
    """The main processor, which sends its own commands and starts a run for each of the helper's turns."""
    for is_own, commands in turns:
        if not is_own:
            await handshake(dut.clk_i, dut.start_valid_i, dut.start_ready_o)
            continue
        for command in commands:
            await stall(dut.clk_i, 0.3)
            dut.own_is_data_i.value, dut.own_i.value = command
            await handshake(dut.clk_i, dut.own_valid_i, dut.own_ready_o)


async def fill_fifo(dut, turns):
    for commands in (commands for is_own, commands in turns if not is_own):
        for _, word in [*commands, (0, 0)]:
            await stall(dut.clk_i, 0.3)
            dut.fifo_i.value = word
            await handshake(dut.clk_i, dut.fifo_valid_i, dut.fifo_ready_o)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def the_core_gets_every_turn_whole_and_in_order(dut):
    await start(
        dut, dut.start_valid_i, dut.own_valid_i, dut.fifo_valid_i, dut.command_ready_i
    )
    turns = []
    for _ in range(100):
        is_own, count = random.getrandbits(1), random.randrange(5)
        # The processor's own words may be data, and may be 0.
        words = [
            random.choice([1 << random.randrange(32), 1 - is_own]) for _ in range(count)
        ]
        turns.append(
            (is_own, [(is_own & random.getrandbits(1), word) for word in words])
        )
    cocotb.start_soon(process(dut, turns))
    cocotb.start_soon(fill_fifo(dut, turns))

    expected, received = [command for _, commands in turns for command in commands], []
    while len(received) < len(expected):
        dut.command_ready_i.value = random.getrandbits(1)
        await RisingEdge(dut.clk_i)
        if dut.command_valid_o.value and dut.command_ready_i.value:
            received.append(
                (int(dut.command_is_data_o.value), int(dut.command_o.value))
            )
    assert received == expected
