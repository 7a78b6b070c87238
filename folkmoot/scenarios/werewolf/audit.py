"""The checks of a game of werewolf. They share no code with its referee."""

from collections import Counter

from analysis.audit.agency import starts_with
from analysis.audit.indexes import RecentDict
from analysis.audit.menus import OrderTest, choices_in
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from folkmoot.scenarios.werewolf import events
from folkmoot.scenarios.werewolf.events import Role
from folkmoot.scenarios.werewolf.settings import WerewolfSettings
from folkmoot.scenarios.werewolf.village import audit  # noqa: F401 - it registers its checks
from ledgers.events import Event, notes, percepts, records, scores

_CHOOSERS = {"divine": "seer", "guard": "bodyguard", "confer": "wolf", "attack": "wolf"}
_KNOWERS = {"divination": "seer", "medium": "medium", "attack": "wolf"}


class _WerewolfRule(Rule):
    """A rule that follows who has which role, and which phase the game is in."""

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._roles: dict[str, Role] = {}
        self._phase: events.PhaseBegan | None = None
        self._stakes: events.Stakes | None = None
        self._out: set[str | None] = set()
        """Of a game within a village, where nobody need die."""

    def on_roles_dealt(self, event: Event, data: events.RolesDealt) -> None:
        self._roles, self._stakes, self._out = data.roles, data.stakes, set()

    def on_tallied(self, event: Event, data: events.Tallied) -> None:
        self._out |= {data.chosen} if self._stakes and not data.guarded else set()

    def on_game_ended(self, event: Event, data: scores.GameEnded) -> None:
        self._phase = None

    def _is_of_the_game(self, spoken: percepts.Said | percepts.Heard) -> bool:
        return bool(spoken.in_game or (self._roles and not self._stakes))

    def on_phase_began(self, event: Event, data: events.PhaseBegan) -> None:
        self._phase = data

    def _living(self, role: str | None = None) -> list[str]:
        living = (who for who in self._roles if who not in self.village.died and who not in self._out)
        return [who for who in living if role in (None, self._roles[who])]


class WerewolfChoicesAreRecorded(Rule):
    """In werewolf, each vote, divination, guard and attack is the one in the player's recorded answer, and each
    abstention follows a failed call."""

    number = 1
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._deliberated: RecentDict[int, events.Deliberated] = RecentDict()

    def on_deliberated(self, event: Event, data: events.Deliberated) -> None:
        self._deliberated.put(event.seq, data)

    def on_pointed(self, event: Event, data: events.Pointed) -> None:
        found = self._deliberated.get(event.cause[-1]) if event.cause else None
        answer = self.village.calls.answer(found.call, event) if found else {}
        self.require(answer.get(data.phase) == self.village.names[data.target], event, "it is not the player's choice")

    def on_abstained(self, event: Event, _: object) -> None:
        failed = event.cause and self.village.is_own(event.actor, event.cause[-1], notes.Unanswered)
        self.require(failed, event, "the player had not failed to answer")


class WerewolfWordsAreRecorded(_WerewolfRule):
    """In werewolf, thoughts, comings-out, claims and stated beliefs are those of the recorded answer."""

    number = 2
    extends = True

    def on_deliberated(self, event: Event, data: events.Deliberated) -> None:
        written = self.village.calls.answer(data.call, event).get("thought")
        self.require(starts_with(written, data.thought), event, "the thought is not that of the recorded answer")

    def on_beliefs_stated(self, event: Event, data: events.BeliefsStated) -> None:
        answer, names = self.village.calls.answer(data.call, event), self.village.names
        given = answer.get("living"), answer.get("last_chance"), set(answer.get("wolves", ())), answer.get("madman")
        logged = data.living, data.last_chance, {names[who] for who in data.wolves}, names.get(data.madman)
        self.require(given == logged, event, "the beliefs are not those of the recorded answer")

    def on_said(self, event: Event, data: percepts.Said) -> None:
        if self._is_of_the_game(data):
            answer, names = self.village.calls.answer(data.call, event), self.village.names
            given = [(each["learnt_by"], each["player"], each["is_wolf"]) for each in answer.get("results", ())]
            given += [("suspicion", answer["suspect"], True)] if answer.get("suspect") else []
            logged = [(claim.basis, names[claim.person], claim.wolf) for claim in data.slots.claims]
            same = (data.slots.coming_out, logged) == (answer.get("coming_out"), given)
            self.require(same, event, "the coming-out or the claims are not those of the recorded answer")


class WerewolfOptionsAreFair(_WerewolfRule):
    """In werewolf, the players to choose from are alive, listed once each, and those of the recorded request. Over the
    game, their order is not sorted, repeated or biased."""

    number = 4
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._order = OrderTest(self, "the lists of players")

    def on_deliberated(self, event: Event, data: events.Deliberated) -> None:
        if not data.target:
            return
        village, living = self.village, set(data.options) & set(self._living())
        is_valid = data.target in living and len(living) == len(data.options)
        if self.require(is_valid, event, "the options are not distinct living players, with the chosen one among them"):
            self._order.see(event, data.options)
            if self._phase and (sent := village.logbook.reader.prompt(data.call)):
                same = choices_in(sent.schema, self._phase.phase) == [village.names.get(who) for who in data.options]
                self.require(same, event, "the options are not those of the recorded request")


class WerewolfSecretsAreKept(_WerewolfRule):
    """In werewolf, a player is told its own role, its fellow wolves and its own results, all truly, and of votes and
    the dead's roles only what the settings make public. Only wolves hear words at night, and nobody sees an attack.
    Within a village, an onlooker is told no more than all players are, and the roles are shown only at the end."""

    number = 6
    extends = True

    def on_role_learnt(self, event: Event, data: events.RoleLearnt) -> None:
        roles, rules = self._roles, WerewolfSettings.of(self.village.settings)
        known = () if data.role != "wolf" else ("wolf",) if rules.attack_madman else ("wolf", "madman")
        allies = {who: role for who, role in roles.items() if role in known and who != event.actor}
        self.require(
            (data.role, data.allies) == (roles.get(event.actor or ""), allies), event, "other roles were dealt"
        )

    def on_secret_learnt(self, event: Event, data: events.SecretLearnt) -> None:
        self.require(event.actor in self._living(_KNOWERS[data.how]), event, "the secret is not for this player")
        self.require(data.wolf == (self._roles[data.who] == "wolf"), event, "the result is wrong")

    def on_announced(self, event: Event, data: events.Announced) -> None:
        rules = WerewolfSettings.of(self.village.settings)
        role = self._roles[data.dead] if data.dead and rules.reveal_roles else None
        is_public = data.role == role and (rules.public_votes or not data.ballots)
        self.require(is_public and (data.what == "verdict" or not data.counts), event, "it tells what is not public")

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        if self._phase and self._phase.phase != "talk" and self._is_of_the_game(data):
            self.require(event.actor in self._living("wolf"), event, "one who is no wolf heard the wolves")

    def on_game_watched(self, event: Event, data: events.GameWatched) -> None:
        is_public = data.dead and WerewolfSettings.of(self.village.settings).reveal_roles
        may_show = {data.dead: self._roles[data.dead]} if data.dead and is_public else {}
        may_show = self._roles if data.what == "end" and not self._phase and data.roles else may_show
        self.require(data.roles == may_show, event, "it tells what is not public")

    def on_roles_shown(self, event: Event, data: events.RolesShown) -> None:
        is_over = event.cause and self.village.is_own(None, event.cause[0], scores.GameEnded) and not self._phase
        self.require(is_over and data.roles in ({}, self._roles), event, "other roles were dealt, or the game goes on")

    def on_witnessed(self, event: Event, _: object) -> None:
        if self._phase and not self._stakes and (found := self.village.cause_of(event, records.Death)):
            self.require(found[1].how != "attacked", event, "an attack in the night was seen")


class WerewolfOutcomesAreTrue(_WerewolfRule):
    """In werewolf, votes and attacks are counted again. The one chosen dies unless guarded, the announcements say so,
    and the game ends when a side has won, with that winner."""

    number = 7
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._cast: Counter[tuple[int, str, str]] = Counter()
        self._counts: dict[str, int] = {}
        self._doomed: str | None = None

    def on_roles_dealt(self, event: Event, data: events.RolesDealt) -> None:
        super().on_roles_dealt(event, data)
        self._cast, self._counts, self._doomed = Counter(), {}, None

    def on_pointed(self, event: Event, data: events.Pointed) -> None:
        self._cast[data.day, data.phase, data.target] += 1

    def on_tallied(self, event: Event, data: events.Tallied) -> None:
        counts = {who: count for (*when, who), count in self._cast.items() if when == [data.day, data.phase]}
        foremost = [who for who, count in counts.items() if count == max(counts.values())]
        spared = (
            len(foremost) > 1 and data.phase == "vote" and WerewolfSettings.of(self.village.settings).ties == "nobody"
        )
        is_right = data.chosen is None if spared or not counts else data.chosen in foremost
        guarded = data.phase == "attack" and (data.day, "guard", data.chosen) in self._cast
        self.require(
            is_right and (counts, guarded) == (data.counts, data.guarded), event, "the count gives another result"
        )
        self._counts, self._doomed = counts, None if guarded else data.chosen
        super().on_tallied(event, data)

    def on_death(self, event: Event, data: records.Death) -> None:
        if self._roles and data.how in ("executed", "attacked"):
            self.require(event.actor == self._doomed, event, "this player was not the one chosen")
            self.require(self._stakes != "none", event, "a player died of a game that was not for lives")

    def on_announced(self, event: Event, data: events.Announced) -> None:
        is_true = data.dead == self._doomed and (
            data.dead is None or data.dead in self.village.died or self._stakes == "none"
        )
        self.require(
            is_true and (data.what == "dawn" or data.counts == self._counts), event, "that is not what happened"
        )

    def on_phase_began(self, event: Event, data: events.PhaseBegan) -> None:
        super().on_phase_began(event, data)
        self.require(self._winner() is None, event, "the game goes on though a side has won")

    def on_game_ended(self, event: Event, data: scores.GameEnded) -> None:
        if self._roles and data.winner:
            self.require(data.winner == self._winner(), event, "that side has not won")

    def on_game_watched(self, event: Event, data: events.GameWatched) -> None:
        is_true = data.dead == (self._doomed if data.what in ("verdict", "dawn") else None)
        self.require(is_true and data.winner in (None, self._winner()), event, "that is not what happened")

    def on_roles_shown(self, event: Event, data: events.RolesShown) -> None:
        self.require(data.winner in (None, self._winner()), event, "that side has not won")

    def _winner(self) -> str | None:
        wolves = len(self._living("wolf"))
        return "village" if not wolves else "wolves" if 2 * wolves >= len(self._living()) else None


class WerewolfTurnsFollowTheRules(_WerewolfRule):
    """In werewolf, the rules alone give the turns: everyone speaks in seat order and is heard by all who take part,
    and each chooser chooses once."""

    number = 11
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._due: list[str] = []
        self._yet_to_hear: set[str | None] = set()
        self._victim: str | None = None

    def on_roles_dealt(self, event: Event, data: events.RolesDealt) -> None:
        super().on_roles_dealt(event, data)
        self.village.at_a_game = {*data.roles} if data.stakes else set()

    def on_game_ended(self, event: Event, data: scores.GameEnded) -> None:
        super().on_game_ended(event, data)
        self._due, self._yet_to_hear, self._victim, self.village.at_a_game = [], set(), None, set()

    def on_announced(self, event: Event, data: events.Announced) -> None:
        self._victim = data.dead if data.what == "dawn" else None

    def on_phase_began(self, event: Event, data: events.PhaseBegan) -> None:
        super().on_phase_began(event, data)
        self.village.has_fixed_turns = not self._stakes
        self._require_all_done(event, self._due)
        rules, seats = WerewolfSettings.of(self.village.settings), list(self._roles)
        first = seats.index(self._victim) if self._victim and rules.first_speaker == "after_victim" else 0
        due = sorted(self._living(_CHOOSERS.get(data.phase)), key=lambda who: (seats.index(who) - first) % len(seats))
        self._due = due * {"talk": rules.rounds, "confer": rules.confer_rounds}.get(data.phase, 1)

    def on_said(self, event: Event, data: percepts.Said) -> None:
        if (phase := self._phase) and self._is_of_the_game(data):
            self._require_all_done(event, [])
            self.on_pointed(event, phase)
            self._yet_to_hear = {who for who in self._living(_CHOOSERS.get(phase.phase)) if who != event.actor}

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        if self._is_of_the_game(data):
            self._yet_to_hear.discard(event.actor)

    def on_pointed(self, event: Event, data: events.Pointed | events.Abstained | events.PhaseBegan) -> None:
        may_go = self._due[:1] if data.phase in ("talk", "confer") else self._due
        if self.require(event.actor in may_go, event, "it was not this player's turn") and event.actor:
            self._due.remove(event.actor)

    on_abstained = on_pointed

    def _require_all_done(self, event: Event, due: list[str]) -> None:
        self.require(not due, event, "a player was passed over")
        self.require(not self._yet_to_hear, event, "a player did not hear the last speaker")
        self._yet_to_hear = set()
