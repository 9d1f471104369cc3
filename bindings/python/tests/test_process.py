"""The package among threads, forks, signals and other people's floating-point settings."""

import ctypes
import ctypes.util
import multiprocessing
import platform
import signal
import subprocess
import sys
import threading

import pytest

from pairlane import Team
from pairlane.bn254 import G1, G2, Gt, pairing, pairings

PAIR = (G1.generator() * 3, G2.generator())
VALUE = Gt.generator() ** 3


@pytest.mark.parametrize("mode", [1, 2, 3])
def test_any_rounding_mode_gives_the_same_value_and_is_kept(mode):
    libm = ctypes.CDLL(ctypes.util.find_library("m"))
    mode <<= 10 if platform.machine() == "x86_64" else 22
    one, tiny = 1.0, 2.0**-60
    assert libm.fesetround(mode) == 0
    try:
        found = [pairing(*PAIR), *pairings([PAIR] * 40, team=Team(2)), Gt.generator() ** 3]
        is_kept = one + tiny != one or one - tiny != one
    finally:
        libm.fesetround(0)
    assert is_kept and set(found) == {VALUE}


def test_another_thread_runs_during_a_call():
    pairs, order, go = [PAIR] * 2000, [], threading.Event()
    other = threading.Thread(target=lambda: (go.wait(), order.append("other")))
    other.start()
    # Only a call that gives up the lock lets the other thread in.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        go.set()
        pairings(pairs)
        order.append("caller")
    finally:
        sys.setswitchinterval(interval)
    other.join()
    assert order == ["other", "caller"]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("is_busy", [False, True])
def test_a_child_can_use_the_team_of_its_parent(is_busy):
    team, done = Team(2), threading.Event()

    def keep_busy():
        while is_busy and not done.is_set():
            pairings([PAIR] * 200, team=team)

    def child():
        assert {pairing(*PAIR, team=team), *pairings([PAIR] * 40, team=team)} == {VALUE}

    threading.Thread(target=keep_busy).start()
    try:
        for _ in range(5):
            assert pairing(*PAIR, team=team) == VALUE
            process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
            process.start()
            process.join(60)
            assert process.exitcode == 0
    finally:
        done.set()


def test_the_command_has_its_status_and_ends_at_ctrl_c():
    command = [sys.executable, "-m", "pairlane", "pair", "--curve", "bn254", "--json", "-"]
    assert subprocess.run(command, input=b"[1]", capture_output=True, check=False).returncode == 2
    # A shell ignores this signal in its background jobs, and their children inherit that.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        signal.signal(signal.SIGINT, previous)
        process.stdin.write(b'{"P": null, "Q": null}\n')
        assert process.stdout.readline().startswith(b'["0x1"')
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
