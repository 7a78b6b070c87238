"""Who is who in the logs of Project Will. Children are renamed without notice, so a person is the tag after a name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from analysis.importers.base import damaged
from analysis.importers.will_files import SPEECH, WillRow

_PERSON = re.compile(r"(?:mob:)?(?P<name>[^#]+)#(?P<tag>[0-9a-f]{3})")
_SEXES = {"m": "male", "f": "female"}
_LEVELS = {
    "cooperation": ("利己的", "自分本位ぎみ", "ほどほど", "面倒見が良い", "強く協調的"),
    "calm": ("好戦的", "短気", "並", "温厚", "とても穏やか"),
    "ambition": ("無欲", "満足しがち", "程々", "向上心が強い", "野心的"),
}
"""The words of a temperament, each scale from its low end."""
_SUBJECTS = ("child", "who", "a", "b", "frm", "father", "mother", "intruder")


def id_of(value: object) -> str | None:
    """The `v` keeps a spreadsheet from reading a tag such as 5e4 as a number."""
    found = _PERSON.fullmatch(value) if isinstance(value, str) else None
    return f"v{found['tag']}" if found else None


class WillPeople:
    """All that the logs say of each person, wherever they say it."""

    def __init__(self, rows: Iterable[WillRow]) -> None:
        self.listed: dict[str, WillRow] = {}
        """Those with a `temperament` row."""
        self.known: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self._spellings: dict[str, str] = {}
        for row in rows:
            for value in map(row.fields.get, _SUBJECTS):
                if who := id_of(value):
                    self._spellings[who] = str(value)
            self._learn(row)
        self._bearers = Counter(spelling[:-4] for spelling in self._spellings.values())

    def name_of(self, who: str) -> str:
        """The last that it bore, with its tag only if another bore the same."""
        spelling = self._spellings[who]
        return spelling if self._bearers[spelling[:-4]] > 1 else spelling[:-4]

    def strangers(self) -> tuple[str, ...]:
        return tuple(who for who in self._spellings if who not in self.listed)

    def _learn(self, row: WillRow) -> None:
        fields, kind, who = row.fields, row.fields.get("e"), id_of(row.fields.get("who"))
        if row.file == SPEECH and who:
            self.known[who].update(mbti=fields["mbti"], trait=fields["trait"])
        elif kind == "birth" and (child := id_of(fields.get("child"))):
            parents = tuple(filter(None, (id_of(fields.get("mother")), id_of(fields.get("father")))))
            self.known[child].update(parents=parents, sex=_SEXES.get(str(fields.get("sex"))))
        elif kind == "temperament" and who:
            first = self.listed.setdefault(who, row)
            if first.fields.get("vid") != fields.get("vid"):
                raise damaged(row.file, row.line, f"it gives the tag #{who[1:]} of line {first.line} to another person")
            words = fields["axes"] if isinstance(fields.get("axes"), list) else []
            for (level, scale), word in zip(_LEVELS.items(), words, strict=False):
                self.known[who][level] = scale.index(word) + 1 if word in scale else 0
