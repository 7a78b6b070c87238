"""Another client on the server, which stands in for a person with the game."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

from body_bridge.minecraft import node_install


def joining(address, name):
    script, port = Path(__file__).with_suffix(".js"), address.port
    command = ["node", str(script), str(node_install.packages_folder()), str(port), name]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


@contextmanager
def watching(address, name="Visitor"):
    """Gives a function that evaluates JavaScript beside that client."""
    with joining(address, name) as client:

        def ask(expression):
            print(expression, file=client.stdin, flush=True)
            return json.loads(client.stdout.readline())

        try:
            yield ask
        finally:
            client.kill()
