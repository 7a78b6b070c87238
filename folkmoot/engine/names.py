"""Drawing a villager's name, in the script of the language that the villagers speak."""

import itertools
import random
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ledgers.events.parts import Sex

_TRIES_AT_EACH_LENGTH = 8


class NameParts(NamedTuple):
    """A name is a stem, some links and an ending."""

    stems: Sequence[str]
    links: Sequence[str]
    endings: dict[Sex, Sequence[str]]
    fewest_links: int


_LATIN = NameParts(
    stems=(
        "Al", "Ans", "Ar", "Bel", "Ber", "Bran", "Cal", "Cor", "Dag", "Del", "Ed", "El", "Fen", "Fin", "Gar", "Gis",
        "Hal", "Hed", "Id", "Ing", "Jor", "Jun", "Kal", "Ken", "Lin", "Lor", "Mal", "Mir", "Nad", "Nor", "Od", "Os",
        "Per", "Rag", "Ros", "Sig", "Sol", "Tam", "Tor", "Ul", "Ver", "Wil", "Yas", "Yor", "Zel",
    ),
    links=("am", "el", "in", "or", "ed"),
    endings={"female": ("ia", "ina", "ela", "ith", "ura", "isa"), "male": ("io", "an", "ek", "ulf", "us", "ard")},
    fewest_links=0,
)  # fmt: skip
# Japanese has no spaces and Korean joins particles to a name, so a name is found by searching the text for it.
# These parts are therefore chosen to spell no word, and no part of one.
_KATAKANA = NameParts(
    stems=(
        "アヨ", "イヨ", "ウネ", "エヌ", "オゼ", "カヌ", "キゼ", "クヨ", "ケヌ", "コゼ", "サヨ", "シゼ", "スヨ", "セヌ",
        "ソヨ", "タゼ", "チヨ", "テヨ", "トゼ", "ナユ", "ニゼ", "ヌエ", "ネユ", "ノゼ", "ハユ", "ヘヨ", "フヨ", "ホゼ",
        "マヌ", "ミヨ", "ムゼ", "メユ", "モゼ", "ヤノ", "ユゼ", "ヨゼ", "ラユ", "リゼ", "ルヨ", "レユ", "ロヨ", "ワゼ",
    ),
    links="リルレミメニネキセテ",
    endings={"female": "アナラカサヤ", "male": "オトスクムドロ"},
    fewest_links=1,
)  # fmt: skip
_HANGUL = NameParts(
    stems="겔넬델렐멜벨뮐젤첼켈텔펠뎀렘벰젬켐겐덴렌뮌륀닐딜킬틸졸욜튤뷸",
    links="라로루리미모네노세소키테",
    endings={"female": ("아", "나", "린", "샤", "엔", "냐", "핀"), "male": ("온", "룬", "반", "칸", "욘", "릭", "돈")},
    fewest_links=1,
)
_BY_LANGUAGE = {r"ja|jpn|japanese|日本語": _KATAKANA, r"ko|kor|korean|한국어|한국말": _HANGUL}


def draw_name(draws: random.Random, sex: Sex, taken: Collection[str], language: str) -> str:
    """A name that nobody has. One in katakana or hangul also holds no other name, and is part of none."""
    parts = _parts_for(language)

    def is_free(name: str) -> bool:
        return name not in taken and (parts is _LATIN or not any(name in other or other in name for other in taken))

    # Names grow longer once the short ones are hard to come by.
    lengths = (parts.fewest_links + tries // _TRIES_AT_EACH_LENGTH for tries in itertools.count())
    names = ("".join(map(draws.choice, (parts.stems, *[parts.links] * links, parts.endings[sex]))) for links in lengths)
    return next(filter(is_free, names))


def _parts_for(language: str) -> NameParts:
    first_word = re.split(r"[-_ (]", language.strip())[0]
    return next((parts for names, parts in _BY_LANGUAGE.items() if re.fullmatch(names, first_word, re.I)), _LATIN)
