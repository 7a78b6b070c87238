"""Starting and ending Folkmoot's own child Python processes."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_SECRET_WORDS = ("KEY", "TOKEN", "SECRET", "PASSWORD", "FOLKMOOT_NOTIFY")


class ChildProcess(subprocess.Popen[bytes]):
    """A Python process that runs `code`, with pipes to its standard input and output.

    Minds, local workers, the background review, the viewer and notices all start this way. The child finds Folkmoot's
    packages whatever is in the working folder, and ignores Ctrl-C, which the parent handles. `close`, or the end of a
    `with` block, kills it. If the parent is killed, the child's input closes, and the child must then exit: one that
    has no other input to read calls `wait_for_parent`.
    """

    def __init__(
        self,
        code: str,
        *arguments: str | Path,
        quiet: bool = False,
        detached: bool = False,
        without_secrets: bool = False,
        inherit_path: bool = False,
    ) -> None:
        """Raises `OSError` if it cannot start. The `arguments` are the child's `sys.argv[1:]`.

        `quiet` drops its standard error. A `detached` child gets none of the terminal's signals, such as a hang-up.
        With `inherit_path` it can import whatever this process can.
        """
        setup = [
            "import signal, sys",
            "signal.signal(signal.SIGINT, signal.SIG_IGN)",
            f"sys.path.insert(0, {str(Path(__file__).parents[1])!r})",
        ]
        if inherit_path:  # our packages are imported first, so that nothing on that path can shadow them
            setup += ["import folkmoot, brain, ledgers, world_configs", f"sys.path[:0] = {list(map(str, sys.path))!r}"]
        hidden = _SECRET_WORDS if without_secrets else ()
        super().__init__(
            [sys.executable, "-P", "-c", "; ".join([*setup, code]), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            env={name: value for name, value in os.environ.items() if not any(word in name for word in hidden)},
            start_new_session=detached,
        )

    def __exit__(self, *_: object) -> None:
        self.close()

    def send_line(self, line: bytes) -> None:
        """Raises `OSError` if the child has died."""
        assert self.stdin
        self.stdin.write(line + b"\n")
        self.stdin.flush()

    def read_line(self) -> bytes | None:
        """The next line of its output, or None if the child died before finishing one."""
        assert self.stdout
        line = self.stdout.readline()
        return line[:-1] if line.endswith(b"\n") else None

    def close(self) -> None:
        """Kill the child and close its pipes."""
        self.kill()
        self.wait()
        for pipe in filter(None, (self.stdin, self.stdout)):
            with suppress(OSError):
                pipe.close()


def wait_for_parent() -> None:
    """In a child: return when the parent sends a byte, or exit at once if the parent is gone."""
    if not os.read(0, 1):
        os._exit(0)
