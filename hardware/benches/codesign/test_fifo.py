"""The FIFO, cycle by cycle against a queue."""

import random
from collections import deque

import cocotb
import pytest
from cocotb.triggers import RisingEdge
from common import reset, simulate, start


@pytest.mark.parametrize(("width", "depth"), [(32, 2), (33, 16)])
def test_fifo(width, depth):
    simulate("fifo", Width=width, Depth=depth)


async def traffic(dut, queue, offers, takes):
    """200 cycles, with these chances of an offer and of a reader. Returns how many entries came out."""
    count, capacity = 0, int(dut.Depth.value) + 1
    for _ in range(200):
        dut.in_valid_i.value = int(random.random() < offers)
        dut.out_ready_i.value = int(random.random() < takes)
        dut.in_data_i.value = word = random.getrandbits(len(dut.in_data_i))
        await RisingEdge(dut.clk_i)
        assert dut.in_ready_o.value == (len(queue) < capacity)
        if dut.out_valid_o.value:
            assert dut.out_data_o.value == queue[0]
            if dut.out_ready_i.value:
                queue.popleft()
                count += 1
        if dut.in_valid_i.value and dut.in_ready_o.value:
            queue.append(word)
    return count


@cocotb.test()
async def keeps_every_entry_in_order_under_back_pressure(dut):
    await start(dut, dut.in_valid_i, dut.out_ready_i)
    queue = deque()
    for offers, takes in [(1, 0), (1, 0.3), (0.5, 0.5), (0.3, 1), (0.9, 0.6), (0, 1)]:
        await traffic(dut, queue, offers, takes)
    assert not queue


@cocotb.test()
async def is_empty_after_a_reset_and_passes_an_entry_in_every_cycle(dut):
    await start(dut, dut.in_valid_i, dut.out_ready_i)
    await traffic(dut, deque(), 1, 0)
    await reset(dut, dut.in_valid_i)
    assert await traffic(dut, deque(), 1, 1) == 200 - 2
