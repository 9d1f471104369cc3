"""The register port has no state, so its bench tries every combination of its control inputs."""

import random
from itertools import product

import cocotb
from cocotb.triggers import Timer
from common import simulate

INSTRUCTION, DATA_IN, DATA_OUT, STATUS = range(4)


def test_register_port():
    simulate("register_port")


@cocotb.test()
async def an_access_waits_for_the_device_and_reaches_only_its_own_stream(dut):
    for strobe, writes, register, is_ready, has_reply in product(
        (0, 1), (0, 1), range(4), (0, 1), (0, 1)
    ):
        dut.stb_i.value, dut.we_i.value, dut.adr_i.value = strobe, writes, register
        dut.command_ready_i.value, dut.reply_valid_i.value = is_ready, has_reply
        dut.dat_i.value = word = random.getrandbits(32)
        dut.reply_i.value = reply = random.getrandbits(32)
        await Timer(1, "ns")

        # command_valid_o, reply_ready_o, ack_o and err_o.
        if not strobe:
            expected = [0, 0, 0, 0]
        elif writes and register in (INSTRUCTION, DATA_IN):
            expected = [1, 0, is_ready, 0]
            assert dut.command_o.value == word
            assert dut.command_is_data_o.value == (register == DATA_IN)
        elif not writes and register == DATA_OUT:
            expected = [0, 1, has_reply, 0]
            assert dut.dat_o.value == reply
        elif not writes and register == STATUS:
            expected = [0, 0, 1, 0]
            assert dut.dat_o.value == 2 * has_reply + is_ready
        else:
            expected = [0, 0, 0, 1]
        outputs = (dut.command_valid_o, dut.reply_ready_o, dut.ack_o, dut.err_o)
        assert [int(output.value) for output in outputs] == expected
