"""The steps by which stored settings reach today's format."""

from ledgers.upgrades import Upgrade

UPGRADES: list[Upgrade] = []
"""The oldest first. Add one when a setting is removed, renamed or given another default, or when a new setting's
default is not how older runs worked. For example: `Upgrade(to=2, filled={"talk.whispers": False})`."""


def settings_format() -> int:
    return UPGRADES[-1].to if UPGRADES else 1
