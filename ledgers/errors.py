"""The errors that users meet. Each message names the cause and the fix."""

import difflib
import json
from collections.abc import Iterable, Mapping


class FolkmootError(Exception):
    """The base of every error that Folkmoot raises on purpose."""


class SetupError(FolkmootError):
    """Bad input or set-up. The command line exits with 2."""


class RunPaused(FolkmootError):
    """The run stopped early and lost nothing. The command line exits with 3.

    `needs` holds what must change for the run to go on, by the keywords of `folkmoot.resume`, such as
    `{"budget": 10}`, `{"minds": "inline"}` or `{"settings": {"models.patience": "12h"}}`. The command that the pause
    prints includes them. A value of None is one that only the user can choose: `{"model": None}` for a retired model.
    It is empty when the same settings will do. It survives pickling. Pass it on when you wrap one pause in another.
    """

    def __init__(self, *args: object, needs: Mapping[str, object] | None = None) -> None:
        super().__init__(*args)
        self.needs: dict[str, object] = dict(needs or {})


def quoted(value: object) -> str:
    """A value as the user would write it, short and on one line."""
    text = json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)
    return text if len(text) <= 60 else text[:57] + "..."


def suggestion(word: str, known: Iterable[str]) -> str:
    """` Did you mean "x"?`, or nothing if no known word is close."""
    spellings = {each.lower(): each for each in known}
    close = difflib.get_close_matches(word[:100].lower(), spellings, n=1)
    return f' Did you mean "{spellings[close[0]]}"?' if close else ""
