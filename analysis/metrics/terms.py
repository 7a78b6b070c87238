"""The words of Folkmoot's own that the rules of figures use, for pages that show rules without the manual."""

import re
from collections.abc import Iterable

TERMS = {
    "slot": "A field of a model's answer, beside its spoken words, that states in a fixed form what it told or asked, "
    "such as a place name, a piece of news or a request.",
    "hop": "One step from a teller to a hearer. An original source is at 0 hops, and only the first time that a "
    "villager meets an item counts.",
    "menu": "The shuffled list of options from which a villager chooses its next action.",
    "deed": "Something that one villager did to another, such as a theft, an attack, a killing or a marriage.",
    "ledger": "A villager's own record of one kind of thing, such as agreements, made only from what it perceived.",
    "kin": "Spouses, parents, children, siblings, grandparents, grandchildren, and others who share a grandparent.",
    "intervention": "Something that the researcher makes happen at a set time, such as telling one villager a story.",
    "code": "A label that a pattern, a model or the researcher gives to texts after a run.",
    "probe": "A private question to a villager about who knows of a deed.",
    "foil": "A probe about a deed that never happened, which shows how often villagers say yes to anything.",
    "behaviour": "The numbered version of what villagers are shown and can do.",
}


def terms_in(rules: Iterable[str]) -> list[tuple[str, str]]:
    """Each term that any of these rules uses, with its meaning."""
    words = set(re.findall("[a-z]+", " ".join(rules).lower()))
    return [(term.capitalize(), meaning) for term, meaning in TERMS.items() if words & {term, f"{term}s"}]
