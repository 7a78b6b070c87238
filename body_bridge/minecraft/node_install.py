"""Finds Node.js, and installs the pinned packages that the bots and the bundled server need."""

import hashlib
import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from ledgers.cache import cache_folder
from ledgers.errors import SetupError

SOURCE = Path(__file__).with_name("node")
OLDEST_NODE, WANTED_NODE = 20, 22
_MANIFESTS = ("package.json", "package-lock.json")
_PARTS = ("common", "crew", "server")
_PROGRESS_SECONDS = 10
_GET_NODE = f"Install Node.js {WANTED_NODE} or later (nodejs.org), or name one with --set minecraft.node=PATH."


@dataclass(frozen=True)
class NodeProgram:
    program: str
    version: str


def find_node(name: str) -> NodeProgram:
    program = shutil.which(Path(name).expanduser())
    if program is None:
        raise SetupError(f'Minecraft needs Node.js, and "{name}" was not found. {_GET_NODE}')
    try:
        said = subprocess.run([program, "--version"], capture_output=True, timeout=30, text=True, errors="replace")
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SetupError(f"{program} could not be run ({error}). {_GET_NODE}") from None
    version = re.match(r"v((\d+)\.\d+\.\d+)", said.stdout)
    if version is None:
        raise SetupError(f"{program} is not Node.js. {_GET_NODE}")
    if int(version[2]) < OLDEST_NODE:
        raise SetupError(f"{program} is Node.js {version[1]}, which is too old for Minecraft. {_GET_NODE}")
    return NodeProgram(program, version[1])


def find_npm(node: NodeProgram) -> str:
    npm = shutil.which("npm", path=_path_with(node))
    if npm is None:
        raise SetupError("Minecraft needs npm, which was not found. It comes with Node.js; on Debian it is `npm`.")
    return npm


def packages_folder() -> Path:
    """Where `node_modules` is or will be. A checkout that has its own uses that."""
    if is_installed(SOURCE):
        return SOURCE
    return cache_folder() / "minecraft" / _digest(SOURCE / name for name in _MANIFESTS)


def is_installed(folder: Path) -> bool:
    # npm writes this file last.
    return (folder / "node_modules" / ".package-lock.json").exists()


def install(node: NodeProgram, notice: Callable[[str], None]) -> Path:
    """Install the packages if they are missing. Returns the folder of the `crew` (bots) and `server` scripts."""
    folder = packages_folder()
    if folder == SOURCE:
        return SOURCE
    scripts = sorted(path for part in _PARTS for path in (SOURCE / part).glob("*.js"))
    copy = folder / _digest(scripts)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "install.lock"):
            if not is_installed(folder):
                _run_npm(node, folder, notice)
            if not copy.exists():
                for part in _PARTS:
                    shutil.copytree(SOURCE / part, copy.with_suffix(".part") / part, dirs_exist_ok=True)
                copy.with_suffix(".part").rename(copy)
    except OSError as error:
        raise SetupError(
            f"Minecraft's packages could not be put in {folder} ({error.strerror or error}). "
            "Set FOLKMOOT_CACHE to a folder that can be written and has 1 GB free."
        ) from None
    return copy


def _run_npm(node: NodeProgram, folder: Path, notice: Callable[[str], None]) -> None:
    command = [find_npm(node), "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
    for name in _MANIFESTS:
        shutil.copyfile(SOURCE / name, folder / name)
    notice(f"Installing Minecraft's bots and server into {folder} (about 600 MB, only this once).")
    log, began = folder / "npm.log", time.monotonic()
    with log.open("wb") as output:
        environment = os.environ | {"PATH": _path_with(node)}
        npm = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=subprocess.STDOUT)
    try:
        while npm.poll() is None:
            try:
                npm.wait(_PROGRESS_SECONDS)
            except subprocess.TimeoutExpired:
                notice(f"Still installing, after {time.monotonic() - began:.0f} s.")
    finally:
        npm.kill()
        npm.wait()
    if npm.returncode or not is_installed(folder):
        errors = [line for line in log.read_text("utf-8", "replace").splitlines() if re.match("npm (error|ERR)", line)]
        raise SetupError(
            f"npm could not install Minecraft's packages ({errors[0] if errors else f'status {npm.returncode}'}). "
            f"Check the network and run again. Its output is in {log}."
        )


def _path_with(node: NodeProgram) -> str:
    """PATH with this Node's folder first, so that its own npm is found and runs on it."""
    return os.pathsep.join([str(Path(node.program).parent), os.environ.get("PATH", "")])


def _digest(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
