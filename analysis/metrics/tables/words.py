"""What was said and written."""

from collections import Counter

from analysis.metrics.base import VILLAGE, WITH_MENUS, MetricGroup, MetricScope
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, SEQ, Rows, T, goods_in_words, table, text, truth, whole
from ledgers.events import Event
from ledgers.events.percepts import Heard, Said
from ledgers.events.records import Death, SignWritten, TalkBegan


class SpeechTables(MetricGroup):
    order = 157
    kinds = ("said", "heard", "sign_written", "death", "talk_began")

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives = scope.shared(PopulationMetrics)
        self._said: list[tuple[Event, Said]] = []
        self._written: list[tuple[Event, SignWritten]] = []
        self._latest: dict[str | None, int] = {}
        self._hearers: Counter[int | None] = Counter()
        self._purposes: dict[int, str] = {}
        self._killer_of: dict[str | None, str | None] = {}

    def see(self, event: Event, counts: bool) -> None:
        data = event.data
        if type(data) is Heard:
            self._hearers[self._latest.get(data.speaker)] += counts
        elif counts and type(data) is Said:
            self._said.append((event, data))
            self._latest[event.actor] = event.seq
        elif counts and type(data) is SignWritten:
            self._written.append((event, data))
        elif type(data) is TalkBegan:
            self._purposes[event.seq] = data.purpose
        elif type(data) is Death:
            self._killer_of[event.actor] = data.by

    @table(
        on=("said",),
        seq=SEQ,
        t=T,
        speaker=text("Who spoke."),
        speaker_name=NAME,
        to=text("The ids of those spoken to."),
        hearers=whole("How many heard it."),
        words=text("What was said."),
        template=truth("Whether a template wrote the words, not a model. Only in an imported run."),
        place_name=text("The place name in the slot."),
        news=text("The news that the slot asserts: the doer's id, the verb and the victim's id."),
        request=text("The request in the slot: an id and an option."),
        offer=text("The offer in the slot: the partner's id, what the speaker gives, and what for."),
        purpose=text("What the talk was begun for, such as `talk`, `confront`, `address` for a gathering, or `game`."),
    )
    def speech(self) -> Rows:
        """Every utterance."""
        knows_hearers = self.scope.records("heard")
        for event, said in self._said:
            news, request, offer = said.slots.news, said.slots.request, said.slots.offer
            yield (
                *(event.seq, event.t, *self._lives.named(event.actor), " ".join(said.to) or None),
                self._hearers[event.seq] if knows_hearers else None,
                *(said.words, said.template, said.slots.place_name),
                f"{news.doer} {news.verb} {news.victim}" if news else None,
                f"{request.person} {request.option}" if request else None,
                f"{offer.partner}: {goods_in_words(offer.gives)} for {goods_in_words(offer.gets)}" if offer else None,
                "game" if said.in_game else self._purposes.get(said.talk),
            )

    @table(
        on=("sign_written",),
        played_in=VILLAGE,
        seq=SEQ,
        t=T,
        writer=text("Who raised the grave."),
        writer_name=NAME,
        dead=text("Whose grave it is."),
        dead_name=NAME,
        by_killer=truth("Whether the writer had killed them."),
        words=text("The epitaph."),
    )
    def epitaphs(self) -> Rows:
        """The words on every grave."""
        named = self._lives.named
        for event, sign in self._written:
            if sign.grave_of:
                by_killer = self._killer_of.get(sign.grave_of) == event.actor
                yield event.seq, event.t, *named(event.actor), *named(sign.grave_of), by_killer, sign.words

    @table(
        on=("sign_written",),
        played_in=WITH_MENUS,
        seq=SEQ,
        t=T,
        writer=text("Who wrote it."),
        writer_name=NAME,
        words=text("Its words."),
    )
    def signs(self) -> Rows:
        """The words on every sign that is not on a grave."""
        for event, sign in self._written:
            if not sign.grave_of:
                yield event.seq, event.t, *self._lives.named(event.actor), sign.words
