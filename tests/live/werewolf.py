"""Five players play a whole game of werewolf on a real model. Run it with `python -m tests.live.werewolf`.

It proves the wiring, not play: a model this small fits every schema, but its choices ignore the situation.
"""

import os
import signal
import sys
import tempfile

import folkmoot
from tests.live import servers
from tests.live.run import SPEC


def main():
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the server is stopped too
    with servers.ollama() as address:
        os.environ["OLLAMA_HOST"] = address
        folder = tempfile.mkdtemp(prefix="werewolf-", dir=servers.LIVE)
        print(f"Werewolf on {servers.SOURCE}, in {os.path.relpath(folder)}", flush=True)
        settings = {"models.cheap.max_output_tokens": 300, "models.cheap.context": 8192}
        run = folkmoot.run("werewolf", out=folder, model=SPEC, minds="inline", settings=settings)
    stats = run.stats()
    print(
        *(f"{key}: {stats[key]}" for key in stats if key.startswith(("winner", "werewolf", "calls", "tokens"))),
        sep="\n",
    )
    checks = {
        "a side won": stats["winner"],
        "every call went to the real model": {call["model"] for call in run.calls()} == {SPEC},
        "the audit passes": run.audit().passed,
        "a replay matches": folkmoot.replay(run)["identical"],
    }
    print(*(f"{'ok' if holds else 'FAILED':7}{claim}" for claim, holds in checks.items()), sep="\n")
    return not all(checks.values())


if __name__ == "__main__":
    sys.exit(main())
