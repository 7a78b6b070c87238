"""The lines of an AIWolf game log, and whose work it is."""

import re
from pathlib import Path
from typing import NamedTuple

from analysis.importers.base import lines
from analysis.importers.source import ImportSource
from folkmoot.scenarios.werewolf.events import Role
from ledgers.errors import SetupError
from ledgers.text import name_to_store

MOST_BYTES = 5_000_000
_FIELDS = {
    "status": 4, "talk": 4, "whisper": 4, "vote": 2, "attackVote": 2,
    "execute": 2, "divine": 3, "guard": 3, "attack": 2, "result": 3,
}  # fmt: skip
"""The fewest that follow each type."""
_ROLES: dict[str, Role] = {
    "WEREWOLF": "wolf", "POSSESSED": "madman", "SEER": "seer",
    "MEDIUM": "medium", "BODYGUARD": "bodyguard", "VILLAGER": "villager",
}  # fmt: skip
_RECORD = re.compile(rf"\s*[0-9]+\s*,[^,]*,\s*-?[0-9]+\s*(,|$)|[^,]*,\s*({'|'.join(_FIELDS)})\s*(,|$)")
"""A line of the log, even a damaged one, and so not the rest of a speech."""
_TIMESTAMP = re.compile(r",[0-9]{10}\s*\Z")
_SPEECH = ("talk", "whisper")
_KINDS = (
    "arrived", "said", "death", "roles_dealt", "role_learnt", "phase_began", "pointed", "abstained",
    "tallied", "announced", "secret_learnt", "game_ended", "scored",
)  # fmt: skip


class AiwolfLine(NamedTuple):
    file: str
    number: int
    text: str
    day: int = 0
    kind: str = ""
    fields: tuple[str, ...] = ()
    """Of speech, the last holds all its words. A line that only continues them has no kind and no fields."""

    def refusal(self, why: str) -> SetupError:
        return SetupError(
            f"{self.file}, line {self.number}: {why}. Only a whole, unchanged log of one game under the rules of "
            "werewolf can be imported."
        )

    def whole(self, place: int) -> int:
        if not _is_whole(self.fields[place]):
            raise self.refusal(f"{self.fields[place][:20]!r} should be a whole number")
        return int(self.fields[place])

    def role(self, place: int) -> Role:
        if self.fields[place] not in _ROLES:
            raise self.refusal(f"{self.fields[place][:20]!r} is not one of the roles {', '.join(_ROLES)}")
        return _ROLES[self.fields[place]]


def read_log(path: Path) -> list[AiwolfLine]:
    if path.is_dir():
        raise SetupError(f"{path} is a folder. A run holds one game, so name one .log file in it.")
    name = name_to_store(path)
    try:
        if path.stat().st_size > MOST_BYTES:
            raise SetupError(f"{path} is over {MOST_BYTES // 1_000_000} MB, so it is not the log of one game.")
        with path.open("rb") as stream:
            found = _parse_all([AiwolfLine(name, number, text) for number, text in lines(name, stream)])
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}. Name the .log file of one game.") from None
    if not found:
        raise SetupError(f"{path} is empty. Name the .log file of one game.")
    return found


def _is_whole(text: str) -> bool:
    digits = text.strip().removeprefix("-")
    return digits.isascii() and digits.isdigit() and len(digits) < 7


def _parse_all(unparsed: list[AiwolfLine]) -> list[AiwolfLine]:
    """Speech is not quoted, so a line break in it carries it on to the next line. Newer servers add a time to it."""
    parsed: list[AiwolfLine] = []
    speeches: dict[int, list[str]] = {}
    words: list[str] = []
    if unparsed and unparsed[0].text.lstrip().startswith(("{", "[")):
        raise SetupError(
            f"{unparsed[0].file} is a JSON log, which cannot be imported. The contest's server also writes a .log file "
            "of each game, with one comma-separated record to a line. Name that."
        )
    for line in unparsed:
        if words and not _RECORD.match(line.text):
            words.append(line.text)
        else:
            line, words = _parse(line), []
            if line.kind in _SPEECH:
                words = speeches[len(parsed)] = [line.fields[3]]
        parsed.append(line)
    is_timed = all(_TIMESTAMP.search(words[-1]) for words in speeches.values())
    for place, words in speeches.items():
        said = _TIMESTAMP.sub("", "\n".join(words)) if is_timed else "\n".join(words)
        parsed[place] = parsed[place]._replace(fields=(*parsed[place].fields[:3], said))
    return parsed


def _parse(line: AiwolfLine) -> AiwolfLine:
    day, _, rest = line.text.partition(",")
    kind, _, rest = rest.partition(",")
    if not _is_whole(day) or (kind := kind.strip()) not in _FIELDS:
        raise line.refusal(f"it should begin with a day and one of {', '.join(_FIELDS)}")
    # Speech is not quoted, so it takes in any further commas.
    fields = rest.split(",", 3) if kind in _SPEECH else [field.strip() for field in rest.rstrip(", ").split(",", 4)]
    if len(fields) < _FIELDS[kind]:
        raise line.refusal(f"a {kind} line has {_FIELDS[kind] + 2} fields")
    return line._replace(day=int(day), kind=kind, fields=tuple(fields))


def source_of(path: Path) -> ImportSource:
    """A log names no licence. That of the AIWolf checkout or folder that holds it is taken, if there is one."""
    licences = (folder / "LICENSE" for folder in path.resolve().parents if "aiwolf" in folder.name.lower())
    notice = next((each.read_text("utf-8", "replace")[:20_000] for each in licences if each.is_file()), "")
    return ImportSource(
        importer="aiwolf",
        title=f"AIWolf game log {path.name}",
        creator="the AIWolf project and its contest entrants",
        licence="MIT" if notice.startswith("MIT License") else "NOASSERTION",
        notice=notice,
        url="https://github.com/aiwolfdial",
        changes="Each line is kept, refereed and retold as events. A line takes one second.",
        kinds=_KINDS,
        unknown=("agent_hours", "seed"),
    )
