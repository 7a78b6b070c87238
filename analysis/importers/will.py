"""The logs of Project Will, Observation #1, converted to Folkmoot's events."""

import heapq
import re
from pathlib import Path
from typing import Any

from analysis.importers.base import IMPORTERS, ImportWriter, damaged, importing
from analysis.importers.source import NOWHERE, ImportSource
from analysis.importers.will_files import EVENTS, SPEECH, WillRow, read_logs
from analysis.importers.will_people import WillPeople, id_of
from analysis.reference import will_1
from ledgers.errors import SetupError, quoted
from ledgers.events import Data
from ledgers.events.imports import Named
from ledgers.events.parts import Intent, Verb
from ledgers.events.percepts import ActionBegan, Witnessed
from ledgers.events.records import Birth, Burial, Confrontation, Death, Forgiveness, Gift, Marriage, Trespass
from ledgers.space import Position
from world_configs.loading import load_settings

_TEMPLATE = re.compile("よし、.*は達成だ。")
_CELL = re.compile(r"(-?[0-9]{1,9}), ?(-?[0-9]{1,9})")
_SIGHTS: dict[str, tuple[Verb, str | None, str]] = {
    "attacked": ("attacked", "by", "who"),
    "attack_witness": ("attacked", "attacker", "victim"),
    "murder_witness": ("killed", "killer", "dead"),
    "death_witness": ("died", None, "dead"),
    "theft_seen": ("stole_from", "taker", "owner"),
    "trespass": ("trespassed_on", "intruder", "who"),
    "confront": ("confronted", "who", "target"),
}
"""What `who` saw: the verb, and the fields that name the doer and the victim."""
_DEEDS: dict[str, tuple[type[Trespass | Confrontation | Forgiveness | Marriage | Burial], str, str]] = {
    "trespass": (Trespass, "intruder", "who"),
    "confront": (Confrontation, "who", "target"),
    "forgive": (Forgiveness, "who", "target"),
    "marry": (Marriage, "a", "b"),
    "grave": (Burial, "who", "dead"),
}
ONLY_KEPT = {
    "ask": "requests, in free words",
    "meet": "encounters between two villagers",
    "grudge_recall": "grudges called to mind",
    "residence": "decisions on where a couple lives",
    "far_site": "distant sites",
    "settle": "moves to settle",
    "settle_claimed": "claims to a settlement",
    "broke_house_to_survive": "houses broken to survive",
}
"""The kinds of row that mean the same as none of our events, each with what its rows are."""
_LONGEST_MS = 366 * 24 * 3_600_000
_NOTICES = 10


def import_study(path: Path, out: Path) -> None:
    logs = read_logs(path)
    rows = list(heapq.merge(*logs.values(), key=lambda row: row.epoch))
    epochs = [row.epoch for row in rows if row.fields]
    start = min(epochs)
    if max(epochs) - start > _LONGEST_MS:
        raise SetupError(f"The two logs in {path} are over a year apart. Give the logs of one run.")
    census, study = WillPeople(rows), will_1()
    source = (study.source if SPEECH in logs else _mute(study.source)).model_copy(
        update={"uncounted": census.strangers()}
    )
    settings = load_settings("will-1", {"world": "minecraft", "model": study.model, "strong_model": study.strong_model})
    with importing(out, source, settings) as writer:
        retelling = _WillConverter(writer, census)
        for row in rows:
            retelling.retell(row, writer.keep(row.file, row.line, row.text, (row.epoch - start) / 1000))
        for kind, row in list(retelling.unknown.items())[:_NOTICES]:
            writer.notice(
                f"{row.file}, line {row.line}: rows of the unknown kind {quoted(kind)} are kept, not counted."
            )
        if SPEECH not in logs:
            writer.notice(f"There is no {SPEECH} beside {EVENTS}, so the figures on speech are null.")
        for file, its_rows in logs.items():
            if not any(row.fields for row in its_rows):
                writer.notice(f"{file} has no rows, so its counts are 0. Unless you cut it, download it again.")
        if source.uncounted:
            writer.notice(
                f"The logs name {len(source.uncounted)} with no `temperament` row. `people` and `alive` leave them "
                "out, and their hours count from their first act."
            )


def _mute(source: ImportSource) -> ImportSource:
    kinds = tuple(kind for kind in source.kinds if kind != "said")
    return source.model_copy(update={"kinds": kinds, "unknown": (*source.unknown, "deed_mentions", "killing_mentions")})


class _WillConverter:
    def __init__(self, writer: ImportWriter, census: WillPeople) -> None:
        self._writer, self._census = writer, census
        self._arrived: set[str] = set()
        self.unknown: dict[str, WillRow] = {}
        """The first row of each kind that the study's logs do not have."""

    def retell(self, row: WillRow, kept: int) -> None:
        self._row, self._kept = row, kept
        kind, cause = row.fields.get("e", ""), kept
        if kind in _DEEDS:
            deed, doer, victim = _DEEDS[kind]
            cause = self._add(doer, deed(victim=self._person(victim), at=self._at()))
        if kind in _SIGHTS:
            verb, by, to = _SIGHTS[kind]
            is_unowned = kind == "theft_seen" and row.fields.get(to) is None
            parties = {"doer": by and self._person(by), "victim": None if is_unowned else self._person(to)}
            self._add("who", Witnessed(verb=verb, **parties, at=self._at(), seen_from=NOWHERE), cause)
        elif kind in ("visit", "attack", "scout"):
            intent = Intent(option=kind, person=None if kind == "scout" else self._person("target"))
            self._add("who", ActionBegan(intent=intent, at=NOWHERE))
        elif kind == "temperament":
            self._actor("who")
        elif row.file == SPEECH and row.fields:
            words, listeners = row.fields["words"], () if row.fields["to"] == "None" else (self._person("to"),)
            self._writer.say(self._actor("who"), words, kept, listeners, bool(_TEMPLATE.fullmatch(words.strip())))
        elif kind == "name":
            self._add("who", self._naming())
        elif kind == "death":
            self._add("who", self._death())
        elif kind == "birth":
            self._add("mother", Birth(victim=self._person("father"), at=NOWHERE, child=self._person("child")))
        elif kind == "give":
            goods = {self._field("item", str): self._field("n", int)}
            self._add("frm", Gift(victim=self._person("to"), at=NOWHERE, goods=goods))
        elif row.fields and kind not in (*_DEEDS, *ONLY_KEPT):
            self.unknown.setdefault(kind, row)

    def _naming(self) -> Named:
        how, cell = self._field("kind", str), _CELL.fullmatch(self._field("grid", str))
        if how not in ("coin", "say", "hear"):
            raise self._wrong("kind", '"coin", "say" or "hear"')
        if not cell:
            raise self._wrong("grid", 'a map cell such as "11,3"')
        teller = self._person("frm") if how == "hear" else None
        return Named(
            name=self._field("label", str), cell=(int(cell[1]), int(cell[2])), teller=teller, coined=how == "coin"
        )

    def _death(self) -> Death:
        by = str(self._row.fields.get("by") or "unknown")
        killer = self._person("by") if "#" in by else None
        return Death(victim=self._person("who"), at=self._at(), by=killer, how="killed" if killer else by, lost={})

    def _add(self, actor: str, data: Data, cause: int | None = None) -> int:
        return self._writer.add(self._actor(actor), data, cause or self._kept)

    def _actor(self, key: str) -> str:
        who = self._person(key)
        if who not in self._arrived:
            self._arrived.add(who)
            self._writer.arrive(who, self._census.name_of(who), self._kept, **self._census.known[who])
        return who

    def _person(self, key: str) -> str:
        who = id_of(self._row.fields.get(key))
        if who is None:
            raise self._wrong(key, "a name with # and three hex digits")
        return who

    def _at(self) -> Position:
        at = self._row.fields.get("pos")
        if at is None:
            return NOWHERE
        if not (isinstance(at, list) and len(at) == 3 and all(type(x) in (int, float) and abs(x) < 1e9 for x in at)):
            raise self._wrong("pos", "three numbers")
        return Position(*map(round, at))

    def _field(self, key: str, expected: type) -> Any:
        value = self._row.fields.get(key)
        if type(value) is not expected or value == "":
            raise self._wrong(key, "text" if expected is str else "a whole number")
        return value

    def _wrong(self, key: str, wanted: str) -> SetupError:
        found = f"is {quoted(self._row.fields[key])}" if key in self._row.fields else "is missing"
        return damaged(self._row.file, self._row.line, f'"{key}" {found}, and should be {wanted}')


IMPORTERS.add("will", import_study)
