"""Rules and leaders that were proposed, how far each travelled, and who took which stand."""

import math
from typing import NamedTuple

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from analysis.metrics.hearsay import HearsayMetrics
from analysis.metrics.kinship import Kinship, kin_column
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, SEQ, Rows, T, table, text, truth, whole
from ledgers.events import Event
from ledgers.events.percepts import Said
from ledgers.events.records import SignWritten
from ledgers.tracing import Tree, Version

_SLOT = "talk.rule_slot"
_STATED = ("said", "sign_written")
_TRAVELLED = (*_STATED, "heard", "sign_read")
_RULE = whole("The `seq` of the utterance or the sign that proposed it.")


class _Stand(NamedTuple):
    said: Event
    tree: Tree
    agrees: bool
    words: str


class RuleMetrics(MetricGroup):
    order = 104
    topic = "Rules"
    kinds = _STATED
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives, self._kin = scope.shared(PopulationMetrics), scope.shared(Kinship)
        self._hearsay = scope.shared(HearsayMetrics)
        self._leaders: dict[int, str | None] = {}
        self._stands: list[_Stand] = []

    def see(self, event: Event, counts: bool) -> None:
        data = event.data
        assert isinstance(data, Said | SignWritten)
        told = data.slots.rule if isinstance(data, Said) else data.rule
        if told and told.id is None:
            self._leaders[event.seq] = told.leader
        if isinstance(data, Said) and (stance := data.slots.stance):
            self._stands.append(_Stand(event, self._hearsay.spread.trees["rule", stance.to], stance.yes, data.words))

    def _taken(self) -> list[_Stand]:
        return [each for each in self._stands if each.said.t >= self.scope.since]

    def _last_stands(self) -> dict[Tree, list[_Stand]]:
        """Each villager's, but for the proposer's."""
        by_rule: dict[Tree, dict[str | None, _Stand]] = {}
        for each in self._stands:
            if each.said.actor != each.tree.first.who:
                by_rule.setdefault(each.tree, {})[each.said.actor] = each
        return {tree: list(stands.values()) for tree, stands in by_rule.items()}

    def _agreeing(self) -> list[_Stand]:
        stands = (each for last in self._last_stands().values() for each in last)
        return [each for each in stands if each.agrees and each.said.t >= self.scope.since]

    def _tie(self, stand: _Stand) -> str | None:
        return self._kin.tie(stand.said.actor, stand.tree.first.who, stand.said.t)

    def _stated(self) -> list[Version]:
        return [each for _, each in self._hearsay.versions("rule")]

    @figure(title="Rules proposed", needs=_SLOT, per_hour=True, since_behaviour=2)
    def rules_proposed(self) -> int:
        """Utterances and signs that propose a new rule or a leader. Passing on another's proposal does not count. Two
        separate proposals in the same words count as two."""
        return sum(each.source is None for each in self._stated())

    @figure(title="Rules learnt at second hand", needs=_SLOT, on=_TRAVELLED, since_behaviour=2)
    def rules_second_hand(self) -> int:
        """Times that a villager first learnt a rule from the words or the sign of someone other than its proposer (2
        hops or more). Each villager counts once for each rule."""
        return sum(hops > 1 for hops in self._hearsay.hops("rule"))

    @figure(
        title="Rules learnt at second hand, beyond kin",
        needs=_SLOT,
        on=(*_TRAVELLED, *Kinship.kinds),
        since_behaviour=2,
    )
    def rules_second_hand_beyond_kin(self) -> int:
        """Times that a villager first learnt a rule from someone who was neither its proposer nor the villager's kin.
        Each villager counts once for each rule."""
        contacts = (each for tree in self._hearsay.trees("rule") for each in tree.contacts.values())
        later = (each for each in contacts if each.hops > 1 and each.t >= self.scope.since)
        return sum(self._kin.tie(each.who, each.teller, each.t) is None for each in later)

    @figure(title="Agreement with rules", needs=_SLOT, on=_STATED, since_behaviour=2)
    def rules_agreed(self) -> int:
        """Villagers whose last stated position on a rule was to agree, summed over rules. A rule's proposer is not
        counted."""
        return len(self._agreeing())

    @figure(title="Agreement with rules, beyond kin", needs=_SLOT, on=(*_STATED, *Kinship.kinds), since_behaviour=2)
    def rules_agreed_beyond_kin(self) -> int:
        """Villagers whose last stated position on a rule was to agree and who were not its proposer or the proposer's
        kin, summed over rules."""
        return sum(self._tie(each) is None for each in self._agreeing())

    @figure(title="Signs that state a rule", needs=_SLOT, per_hour=True, on=("sign_written",), since_behaviour=2)
    def rule_signs(self) -> int:
        """Signs that state a rule."""
        return sum(each.on_sign for each in self._stated())

    @table(
        on=_TRAVELLED,
        needs=_SLOT,
        since_behaviour=2,
        rule=_RULE,
        t=T,
        proposer=text("Who proposed it."),
        proposer_name=NAME,
        words=text("The rule, as it was proposed."),
        leader=text("Whom it proposes as leader, if anyone."),
        leader_name=NAME,
        reach=whole("The proposer, and those who heard or read it."),
        second_hand=whole("Those of them at 2 hops or more."),
        after_proposer=whole("Those who first met it after its proposer had died."),
        agreed=whole("Villagers other than the proposer whose last stated position was to agree."),
        agreed_beyond_kin=whole("Those of them who were not the proposer's kin."),
        refused=whole("Villagers other than the proposer whose last stated position was to refuse."),
        signs=whole("Signs that state it."),
        wordings=whole("The distinct wordings that it has had."),
    )
    def rules(self) -> Rows:
        """Each rule that was proposed, the earliest first. When only part of a run is counted, the rules that were
        stated, learnt or answered in that part are listed, each with its whole past."""
        named, last = self._lives.named, self._last_stands()
        stated = (tree for tree, _ in self._hearsay.versions("rule"))
        trees = {*self._hearsay.trees("rule"), *stated, *(each.tree for each in self._taken())}
        for tree in sorted(trees, key=lambda tree: tree.first.seq):
            first, contacts, stands = tree.first, tree.contacts.values(), last.get(tree, [])
            died, agreeing = self._lives.died.get(first.who, math.inf), [each for each in stands if each.agrees]
            yield (
                *(first.seq, first.t, *named(first.who), first.words, *named(self._leaders[first.seq])),
                *(tree.reach, sum(each.hops > 1 for each in contacts), sum(each.t > died for each in contacts)),
                *(len(agreeing), sum(self._tie(each) is None for each in agreeing), len(stands) - len(agreeing)),
                sum(each.on_sign for each in tree.versions.values()),
                len({each.wording for each in tree.versions.values()}),
            )

    @table(
        on=("said",),
        needs=_SLOT,
        since_behaviour=2,
        seq=SEQ,
        t=T,
        rule=_RULE,
        villager=text("Who agreed or refused."),
        villager_name=NAME,
        agrees=truth("Whether it agreed, or refused."),
        hops=whole("Its hops in the rule's tree."),
        kin=kin_column("the proposer", "the villager"),
        words=text("What was said."),
    )
    def rule_stances(self) -> Rows:
        """Each time that a villager agreed to a rule or refused it. This does not say whether the rule was obeyed."""
        for each in self._taken():
            said, hops = each.said, each.tree.contacts[each.said.actor or ""].hops
            who = self._lives.named(said.actor)
            yield said.seq, said.t, each.tree.first.seq, *who, each.agrees, hops, self._tie(each), each.words
