"""Invitations, and what guests did with them."""

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from analysis.metrics.kinship import Kinship, kin_column
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, SEQ, Rows, T, number, table, text
from ledgers.events import Event
from ledgers.events.parts import Invitation
from ledgers.events.percepts import ActionBegan, Said
from ledgers.events.records import AllowedTaking

_SLOT = "talk.invite_slot"


class InvitationMetrics(MetricGroup):
    order = 105
    topic = "Invitations"
    kinds = ("said", "action_began", "allowed_taking")
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self.spoken: list[tuple[Event, str, Invitation, str]] = []
        """Each utterance, `invites` or `withdraws`, the terms and the words."""
        self._visits = self._takings = 0
        self._kin = scope.shared(Kinship)

    def see(self, event: Event, counts: bool) -> None:
        data = event.data
        if counts and type(data) is Said:
            acts = ("withdraws", data.slots.withdraws), ("invites", data.slots.invites)
            self.spoken += [(event, act, terms, data.words) for act, terms in acts if terms]
        elif counts and type(data) is ActionBegan:
            self._visits += data.intent.option in ("visit_house", "sleep_as_guest")
        elif counts and type(data) is AllowedTaking:
            self._takings += 1

    @figure(title="Invitations", needs=_SLOT, per_hour=True, on=("said",), since_behaviour=2)
    def invitations(self) -> int:
        """Utterances that give someone permission to use a house, chest or farm."""
        return sum(act == "invites" for _, act, _, _ in self.spoken)

    @figure(title="Invitations beyond kin", needs=_SLOT, per_hour=True, on=("said", *Kinship.kinds), since_behaviour=2)
    def invitations_beyond_kin(self) -> int:
        """Utterances that give permission to use a house, chest or farm to someone who was not the speaker's kin."""
        given = ((event, terms) for event, act, terms, _ in self.spoken if act == "invites")
        return sum(any(self._kin.tie(said.actor, who, said.t) is None for who in terms.guests) for said, terms in given)

    @figure(title="Invitations withdrawn", needs=_SLOT, per_hour=True, on=("said",), since_behaviour=2)
    def invitations_withdrawn(self) -> int:
        """Utterances that take back permission to use a house, chest or farm."""
        return len(self.spoken) - self.invitations()

    @figure(title="Visits by guests", needs=_SLOT, per_hour=True, on=("action_began",), since_behaviour=2)
    def guest_visits(self) -> int:
        """Times that a guest set out to visit a house, or to sleep in it, with permission. These are not trespasses."""
        return self._visits

    @figure(title="Takings with permission", needs=_SLOT, per_hour=True, on=("allowed_taking",), since_behaviour=2)
    def allowed_takings(self) -> int:
        """Times that a guest took from a chest, or harvested one plant, with permission. These are not thefts."""
        return self._takings


class InvitationTables(MetricGroup):
    order = 152
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives, self._spoken = scope.shared(PopulationMetrics), scope.shared(InvitationMetrics).spoken
        self._kin = scope.shared(Kinship)

    @table(
        on=("said",),
        needs=_SLOT,
        since_behaviour=2,
        seq=SEQ,
        t=T,
        host=text("Who spoke."),
        host_name=NAME,
        act=text("`invites` or `withdraws`."),
        guest=text("Whom it is for."),
        guest_name=NAME,
        things=text("Which of `house`, `chest` and `farm`."),
        seconds=number("How long the permission lasts. Null means until it is withdrawn."),
        words=text("What was said."),
        kin=kin_column("the guest", "the host"),
    )
    def invitations(self) -> Rows:
        """Each time that permission to use a house, chest or farm was given or taken back, with a row for each
        guest."""
        named = self._lives.named
        for event, act, terms, words in self._spoken:
            for guest in terms.guests:
                leave = ", ".join(terms.things), terms.seconds
                yield (
                    event.seq,
                    event.t,
                    *named(event.actor),
                    act,
                    *named(guest),
                    *leave,
                    words,
                    self._kin.tie(event.actor, guest, event.t),
                )
