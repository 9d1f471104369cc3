"""Check a large file of BLS signatures on a Dask cluster, and name each bad entry.

The file is JSON Lines, as for `pairlane bls verify-batch`. With --scheduler, every worker must see it at the same path.
"""

import argparse
import json
import sys
from pathlib import Path

from distributed import Client, Future

from pairlane.bls import ETHEREUM

# About 3,000 signatures: seconds of work, against a millisecond for scheduling it.
PIECE_BYTES = 1 << 20

Report = tuple[int, int, dict[int, str]]


def check_piece(path: Path, start: int, length: int) -> Report:
    """Count the lines that begin in a range of bytes and the entries among them, and give each fault by its line.

    It depends only on its arguments, so Dask can run it again if a worker dies.
    """
    faults, entries, count = {}, {}, 0
    with path.open("rb") as file:
        if start > 0:
            file.seek(start - 1)
            file.readline()
        while file.tell() < start + length and (line := file.readline()):
            try:
                if line.strip():
                    entry = json.loads(line)
                    key, message, signature = (
                        bytes.fromhex(entry[name].removeprefix("0x"))
                        for name in ("public_key", "message", "signature")
                    )
                    entries[count] = (key, message, signature)
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                faults[count] = f"malformed: {error!r}"
            count += 1
    total, lines = len(entries) + len(faults), list(entries)
    if entries:
        faults |= {
            lines[index]: reason for index, reason in ETHEREUM.batch_failures(entries.values()).items()
        }
    return count, total, faults


def submit(client: Client, path: Path, piece_bytes: int = PIECE_BYTES) -> list["Future[Report]"]:
    """Start a task for each piece of the file."""
    starts = range(0, path.stat().st_size, piece_bytes)
    return [client.submit(check_piece, path.resolve(), start, piece_bytes, pure=False) for start in starts]


def collect(tasks: list["Future[Report]"]) -> dict[int, str]:
    """Wait for the tasks, and give each fault by its line in the file, from 1."""
    faults: dict[int, str] = {}
    first, total = 1, 0
    for task in tasks:
        lines, entries, found = task.result()
        faults |= {first + line: found[line] for line in sorted(found)}
        first, total = first + lines, total + entries
    if total == 0:
        raise ValueError("there are no entries to check")
    return faults


def main() -> int:
    """Return 0 if every signature is good, 1 if some are false, and 2 for bad input."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument(
        "--scheduler", help="the address of a cluster [default: a local process for each core]"
    )
    arguments = parser.parse_args()
    local = {"threads_per_worker": 1, "dashboard_address": None}
    with Client(arguments.scheduler, **({} if arguments.scheduler else local)) as client:
        try:
            faults = collect(submit(client, arguments.file))
        except (OSError, ValueError) as error:
            parser.exit(2, f"error: {error}\n")
    for line, reason in faults.items():
        print(f"line {line}: {reason}")
    print("false" if faults else "true")
    return max((1 if reason == "false" else 2 for reason in faults.values()), default=0)


if __name__ == "__main__":
    sys.exit(main())
