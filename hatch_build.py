"""Writes the commit into a wheel or source archive, so that its runs can record which code made them."""

import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CommitHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install asks git as it runs, and a wheel built from a source archive has that archive's file.
        if version == "editable" or not Path(self.root, ".git").exists():
            return
        command = ["git", "describe", "--always", "--exclude=*", "--abbrev=7", "--dirty=-modified"]
        try:
            commit = subprocess.run(command, cwd=self.root, capture_output=True, check=True).stdout
        except (OSError, subprocess.CalledProcessError):
            return
        self._scratch = tempfile.TemporaryDirectory()
        file = Path(self._scratch.name, "COMMIT")
        file.write_bytes(commit)
        build_data["force_include"][str(file)] = "folkmoot/COMMIT"
