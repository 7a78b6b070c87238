"""Rules and leaders, in the viewer's words."""

from typing import TYPE_CHECKING

from brain.state import MindState
from folkmoot.mechanisms.rules.ledger import RULES, KnownRule
from folkmoot.viewer.features import EVENT_WORDINGS, EventWording, ledger_line
from ledgers.calls import Json
from ledgers.events.parts import Slots

if TYPE_CHECKING:
    from folkmoot.viewer.wording import Narrator


@EVENT_WORDINGS.register
class RuleEventWording(EventWording):
    def slot_notes(self, narrator: "Narrator", slots: Slots) -> list[str]:
        notes = ["agrees to a rule" if slots.stance.yes else "refuses a rule"] if slots.stance else []
        if rule := slots.rule:
            leader = f", with {narrator.name_of(rule.leader)} as leader" if rule.leader else ""
            notes.append(f"{'passes on' if rule.id else 'proposes'} the rule “{rule.words}”{leader}")
        return notes

    def ledgers(self, narrator: "Narrator", state: MindState) -> dict[str, list[Json]]:
        if (ledger := RULES.get(state)) is None:
            return {}
        return {
            "Rules": [
                ledger_line(each.terms.words, _stands(narrator, each), each.source) for each in ledger.known.values()
            ]
        }


def _stands(narrator: "Narrator", rule: KnownRule) -> str:
    parts = [f"by {narrator.name_of(rule.terms.proposer)}"]
    for word, stand in (("agreed", True), ("refused", False)):
        if people := [who for who, yes in rule.stances.items() if yes == stand]:
            parts.append(f"{word}: {narrator.spelt(people)}")
    return "; ".join(parts)
