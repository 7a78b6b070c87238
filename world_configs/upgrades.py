"""The steps by which stored settings reach today's format."""

from ledgers.upgrades import Upgrade

_SLOTS_OF_2 = ("invite", "way", "meeting", "joint", "trade", "free_news", "rule")
_SWITCHES_OF_2 = ("memory.plan", "memory.notes", "werewolf.beliefs", *(f"talk.{name}_slot" for name in _SLOTS_OF_2))
_SIZES_OF_1 = {"memory.day_entries": 40, "memory.recall_characters": 220, "memory.today_characters": 280}
UPGRADES = [Upgrade(to=2, filled={**dict.fromkeys(_SWITCHES_OF_2, False), **_SIZES_OF_1})]
"""The oldest first. Add one when a setting is removed, renamed or given another default, or when a new setting's
default is not how older runs worked."""


def settings_format() -> int:
    return UPGRADES[-1].to
