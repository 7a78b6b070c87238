"""Folkmoot's inner packages have common names, and a user's own module can hide one."""

import importlib.util
import sys
from pathlib import Path

_PACKAGES = ("analysis", "body_bridge", "brain", "ledgers", "world_configs")


def refuse_shadowed_packages() -> None:
    """Stop with a clear message if Python would import a user's module in place of one of ours."""
    root = Path(__file__).parents[2]
    for name in _PACKAGES:
        found = _found_at(name)
        if found and Path(found).resolve() != (root / name / "__init__.py").resolve():
            culprit = Path(found).parent if Path(found).name == "__init__.py" else found
            message = (
                f'{culprit} shadows Folkmoot\'s own package "{name}". '
                f"Rename it (to my_{name}, say), or run from where Python does not find it first."
            )
            if sys.argv[:1] == ["-m"] or Path(*sys.argv[:1]).stem == "folkmoot":
                print(message, file=sys.stderr)
                raise SystemExit(2)
            raise ImportError(message)


def _found_at(name: str) -> str | None:
    if name in sys.modules:
        return getattr(sys.modules[name], "__file__", None) or repr(sys.modules[name])
    spec = importlib.util.find_spec(name)
    return spec.origin if spec else None
