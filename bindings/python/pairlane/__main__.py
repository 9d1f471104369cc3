"""The pairlane command."""

import signal
import sys

from ._native import command


def main() -> int:
    """Run the command line, and return its exit status."""
    # Python's handler would wait until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command(["pairlane", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
