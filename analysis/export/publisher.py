"""Who publishes a dataset, under which licence and name."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from analysis.importers.source import ImportSource
from ledgers.errors import SetupError, quoted

_CC = "Creative Commons Attribution{} 4.0 International"
LICENCES = {
    "CC-BY-4.0": _CC.format(""),
    "CC-BY-SA-4.0": _CC.format("-ShareAlike"),
    "CC-BY-ND-4.0": _CC.format("-NoDerivatives"),
    "CC-BY-NC-4.0": _CC.format("-NonCommercial"),
    "CC-BY-NC-SA-4.0": _CC.format("-NonCommercial-ShareAlike"),
    "CC-BY-NC-ND-4.0": _CC.format("-NonCommercial-NoDerivatives"),
    "CC0-1.0": "Creative Commons Zero 1.0 Universal",
    "ODC-By-1.0": "Open Data Commons Attribution License 1.0",
    "ODbL-1.0": "Open Data Commons Open Database License 1.0",
    "PDDL-1.0": "Open Data Commons Public Domain Dedication and License 1.0",
    "CDLA-Permissive-1.0": "Community Data License Agreement Permissive 1.0",
    "CDLA-Sharing-1.0": "Community Data License Agreement Sharing 1.0",
    "MIT": "MIT License",
    "BSD-3-Clause": "BSD 3-Clause License",
    "Apache-2.0": "Apache License 2.0",
}
"""By SPDX identifier. Zenodo and the Citation File Format know each."""
_WAIVERS = ("CC0-1.0", "PDDL-1.0")
_ORCID = re.compile(r"(?:orcid:? ?|(?:https?://)?(?:www\.)?orcid\.org/)?((?:\d{4}[- ]?){3}\d{3}[\dx])/?", re.I | re.A)
_LIKE_AN_ORCID = re.compile(r"orcid\b(?:\.org|:| \d)|\d{4}-\d{3,}", re.IGNORECASE)
_DOI = re.compile(r"(?:doi: ?|(?:https?://)?(?:dx\.)?doi\.org/)?(10\.\d{4,9}/[\w:/;.()\[\]-]+)", re.I | re.A)
_LONGEST = 300
_FORM = 'Write --creator "Family, Given; ORCID; Affiliation", of which only the name is needed.'


class Creator(NamedTuple):
    name: str
    orcid: str | None = None
    affiliation: str | None = None

    @property
    def family_and_given(self) -> tuple[str, str] | None:
        """None for an organisation: a name with no comma, and with nothing that only a person has."""
        family, comma, given = self.name.partition(",")
        return (family.strip(), given.strip()) if comma or self.orcid or self.affiliation else None

    @property
    def orcid_url(self) -> str | None:
        return self.orcid and f"https://orcid.org/{self.orcid}"


@dataclass(frozen=True)
class Publisher:
    """The publication details that the user gave. A field that is None has a default that depends on the runs."""

    creators: tuple[Creator, ...]
    title: str | None
    licence: str | None
    doi: str | None
    date: datetime.date | None


def parse_publisher(
    creators: Iterable[str], title: str | None, licence: str | None, doi: str | None, date: str | datetime.date | None
) -> Publisher:
    people = tuple(dict.fromkeys(map(_creator, creators)))
    if not people:
        raise SetupError(f"A dataset needs a creator to be cited by. {_FORM}")
    return Publisher(
        people,
        None if title is None else _line(title, "title"),
        None if licence is None else _licence(licence),
        None if doi is None else _doi(doi),
        None if date is None else _date(date),
    )


def licence_for(publisher: Publisher, sources: Iterable[ImportSource]) -> str:
    """Imported data keeps its licence unless another is given, and nobody but its owner can waive its credit."""
    for source in sources:
        if publisher.licence in _WAIVERS and source.licence not in _WAIVERS:
            raise SetupError(
                f"{publisher.licence} gives up all credit, but this run is {source.creator}'s work under "
                f"{source.licence}. Leave --license out to keep that."
            )
        if publisher.licence is None and source.licence in LICENCES:
            return source.licence
    return publisher.licence or "CC-BY-4.0"


def licence_url(licence: str) -> str:
    if licence.startswith("CC-"):
        terms, _, version = licence.removeprefix("CC-").rpartition("-")
        return f"https://creativecommons.org/licenses/{terms.lower()}/{version}/legalcode"
    return f"https://spdx.org/licenses/{licence}.html"


def _creator(given: str) -> Creator:
    name, *rest = (part.strip() for part in re.split("[;；]", _line(given, "creator")))
    orcids = [_orcid(part) for part in rest if _ORCID.fullmatch(part) or _LIKE_AN_ORCID.search(part)]
    affiliations = [part for part in rest if part and not (_ORCID.fullmatch(part) or _LIKE_AN_ORCID.search(part))]
    if not name.partition(",")[0].strip() or _LIKE_AN_ORCID.search(name) or len(orcids) > 1 or len(affiliations) > 1:
        raise SetupError(f"{quoted(given)} is not one creator. {_FORM} Repeat it for each.")
    return Creator(name, *(next(iter(found), None) for found in (orcids, affiliations)))


def _orcid(given: str) -> str:
    found = _ORCID.fullmatch(given)
    digits = re.sub("[- ]", "", found[1]).upper() if found else ""
    # ISO 7064 MOD 11-2: with its check digit, the weighted sum leaves 1.
    if sum("0123456789X".index(digit) << (15 - place) for place, digit in enumerate(digits)) % 11 != 1:
        raise SetupError(f"{quoted(given)} is not an ORCID: a digit is wrong or missing. Copy it from orcid.org.")
    return "-".join(digits[start : start + 4] for start in range(0, 16, 4))


def _licence(given: str) -> str:
    def bare(text: str) -> str:
        return re.sub(r"[\s_-]+", "", text).lower()

    for licence in LICENCES:
        if bare(given) in (bare(licence), bare(re.sub(r"-\d\.0$", "", licence))):
            return licence
    raise SetupError(f"{quoted(given)} is not a licence that Folkmoot knows. Give one of: {', '.join(LICENCES)}.")


def _doi(given: str) -> str:
    if found := _DOI.fullmatch(given.strip()):
        return found[1]
    raise SetupError(f"{quoted(given)} is not a DOI. Reserve one on Zenodo, and give it as in 10.5281/zenodo.1234567.")


def _date(given: str | datetime.date) -> datetime.date:
    try:
        date = datetime.date.fromisoformat(str(given).strip()[:10] if isinstance(given, datetime.date) else given)
        if date.year >= 1000:
            return date
    except ValueError:
        pass
    raise SetupError(f"{quoted(str(given))} is not a date. Write it as in 2027-01-31.")


def _line(given: str, what: str) -> str:
    text = " ".join(given.split())
    if not 0 < len(text) <= _LONGEST or any(unicodedata.category(each) in ("Cc", "Cs") for each in text):
        raise SetupError(f"A {what} must be 1 to {_LONGEST} characters of plain text, which {quoted(given)} is not.")
    return text
