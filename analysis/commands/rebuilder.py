"""Runs `build` for `preview`, again and again, and keeps all that it has loaded and laid out."""

import json
import os
import sys

from analysis.commands import main


def _status(arguments: list[str]) -> object:
    try:
        main(arguments)
    except SystemExit as stop:
        return stop.code
    return 0


if __name__ == "__main__":
    replies, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        print(json.dumps({"answer": _status(json.loads(line))}), file=replies, flush=True)
        # After the first build there is little to remake, and workers would forget what they had learnt.
        os.environ["LOKY_MAX_CPU_COUNT"] = "1"
