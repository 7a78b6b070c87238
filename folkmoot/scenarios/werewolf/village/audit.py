"""The checks that only a game within a village needs."""

from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from folkmoot.scenarios.werewolf import events
from ledgers.events import Event, studies


class WerewolfPlayersWereCalled(Rule):
    """Only those whom an intervention names are called to a game, for its stakes, and only they are dealt in. From the
    call until it is let go, a villager gets no menu and joins no talk."""

    number = 1
    extends = True
    since = 2

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        village.script_steps += (events.Summoned,)
        self._called: dict[str | None, events.Stakes] = {}

    def on_summoned(self, event: Event, data: events.Summoned) -> None:
        found = self.village.cause_of(event, studies.Intervened)
        is_named = found and found[1].do == "werewolf" and event.actor in found[1].who
        is_as_set = found and data.stakes == found[1].terms.get("stakes", "none")
        self.require(is_named and is_as_set, event, "no intervention called this villager to such a game")
        self._called[event.actor] = data.stakes

    def on_roles_dealt(self, event: Event, data: events.RolesDealt) -> None:
        if data.stakes or self.village.settings.scenario == "village":
            were_called = self._called == dict.fromkeys(data.roles, data.stakes)
            self.require(were_called, event, "the players are not those who were called and came")

    def on_dismissed(self, event: Event, _: object) -> None:
        self._called.pop(event.actor, None)

    on_roles_shown = on_death = on_dismissed

    def on_offered(self, event: Event, _: object) -> None:
        if self._called:
            self.require(event.actor not in self._called, event, "a player went about its life during the game")

    on_joined_talk = on_offered


class WerewolfOnlookersWereThere(Rule):
    """Whoever watches a game of werewolf was awake, within earshot of what it perceived and not behind a wall."""

    number = 5
    extends = True
    since = 2

    def on_game_watched(self, event: Event, data: events.GameWatched) -> None:
        could = self.village.can_perceive(event.actor, data.seen_from, data.at, self.village.settings.senses.hearing_m)
        self.require(could, event, "the onlooker was dead, asleep, out of range or behind a wall")
