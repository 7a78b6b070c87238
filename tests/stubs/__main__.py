"""Serve as Gemini, Anthropic, Ollama and OpenAI on loopback until standard input closes.

The first line printed holds the environment variables to set, and the last the server's account. Both are JSON.
"""

import argparse
import json
import sys
from contextlib import suppress

from tests.stubs.stub import FAULTS, Stub

parser = argparse.ArgumentParser("python -m tests.stubs", description=__doc__, argument_default=argparse.SUPPRESS)
for name in ("latency", "jitter", "fault-share", "retry-after", "bytes-per-token"):
    parser.add_argument(f"--{name}", type=float)
for name in ("seed", "port"):
    parser.add_argument(f"--{name}", type=int)
parser.add_argument("--faults", nargs="+", choices=FAULTS, default=FAULTS, metavar="FAULT", help=", ".join(FAULTS))

with Stub(keep_log=False, **vars(parser.parse_args())) as stub:
    print(json.dumps(stub.env), flush=True)
    with suppress(KeyboardInterrupt):
        sys.stdin.read()
    with suppress(BrokenPipeError):
        print(json.dumps(stub.account()), flush=True)
