import importlib
import json
import os
import signal
import subprocess
import sys

from distributed import Client, wait

from pairlane.bls import ETHEREUM, SecretKey


def run(script, *arguments):
    process = subprocess.run(
        [sys.executable, script, *arguments], capture_output=True, text=True, check=False
    )
    return process.returncode, process.stdout.splitlines()


def test_only_the_addressee_decrypts(examples):
    lines = ["sales@example.org reads b'pairings'", "press@example.org reads None"]
    assert run(examples / "boneh_franklin.py") == (0, lines)


def write_signatures(path, count, wrong):
    secret = SecretKey.random()
    good = {
        "public_key": ETHEREUM.public_key(secret).hex(),
        "message": "00",
        "signature": ETHEREUM.sign(secret, b"\0").hex(),
    }
    path.write_text("".join(json.dumps(good | wrong.get(line, {})) + "\n" for line in range(1, count + 1)))
    return path


def test_the_script_for_dask_names_a_false_entry(examples, tmp_path):
    path = write_signatures(tmp_path / "few.jsonl", 3, {2: {"message": "01"}})
    assert run(examples / "verify_with_dask.py", path) == (1, ["line 2: false", "false"])


def test_a_cluster_gives_the_same_answer_when_a_worker_is_killed(examples, tmp_path):
    example = importlib.import_module("verify_with_dask")
    wrong = {1: {"message": ""}, 1500: {"signature": "00"}, 2222: {"message": 7}, 4000: {"message": "01"}}
    path = write_signatures(tmp_path / "many.jsonl", 4000, wrong)
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        undisturbed = example.collect(example.submit(client, path))
        victim, process = client.run(os.getpid).popitem()
        tasks = example.submit(client, path, piece_bytes=20_000)
        wait(tasks[: len(tasks) // 2])
        assert client.has_what()[victim], "it must lose results"
        os.kill(process, signal.SIGKILL)
        assert example.collect(tasks) == undisturbed
    kinds = {line: reason.split(":")[0] for line, reason in undisturbed.items()}
    assert kinds == {1: "false", 1500: "malformed", 2222: "malformed", 4000: "false"}
