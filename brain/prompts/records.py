"""The tables of wording that are gathered from the records of actions and axes."""

from brain.actions.base import ACTIONS
from brain.discontent import AXES
from world_configs.wording import Texts, Wording


class ActionWording(Wording, table="actions"):
    """What follows each option in a menu, and what the two sides of each kind of talk are told."""

    meaning: dict[str, str]
    started: dict[str, str]
    hailed: dict[str, str]

    @classmethod
    def defaults(cls) -> Texts:
        talks = {name: each.talk for name, each in ACTIONS.items() if each.talk}
        return {
            "meaning": {name: each.meaning for name, each in ACTIONS.in_force().items()},
            "started": {name: talk.started for name, talk in talks.items()},
            "hailed": {name: talk.hailed for name, talk in talks.items()},
        }


class AxisWording(Wording, table="axes"):
    """What each kind of discontent is said to be."""

    meaning: dict[str, str]

    @classmethod
    def defaults(cls) -> Texts:
        return {"meaning": {name: axis.meaning for name, axis in AXES.in_force().items()}}
