"""The steps by which stored settings reach today's format."""

from ledgers.upgrades import Upgrade

UPGRADES = [Upgrade(to=2, filled={"memory.plan": False, "memory.notes": False, "talk.invite_slot": False})]
"""The oldest first. Add one when a setting is removed, renamed or given another default, or when a new setting's
default is not how older runs worked."""


def settings_format() -> int:
    return UPGRADES[-1].to
