"""A villager's character: drawn from the seed or fixed by the settings, then filled in by its own model."""

import random

from brain.discontent import AXES
from brain.messages import Reaction
from brain.prompts.persona import PersonaWording
from brain.prompts.records import AxisWording
from brain.prompts.sections import system_prompt
from brain.questions.base import QUESTIONS, QuestionKind
from brain.schemas import TEXT, record, tidy
from brain.view import MindContext, VillagerView
from ledgers.calls import CallKey, Json, Request
from ledgers.events.notes import Card

FOR_A_GAME = {"for": "a game"}
"""What the question is about, for one who will only answer a game's questions."""
_PHRASE_CHARACTERS = 80
_WEIGHT = {"type": "number", "enum": [0.5, 0.75, 1, 1.25, 1.5, 1.75, 2]}
"""Not a range, since llama.cpp holds only whole numbers to one."""
_STOCK_PHRASES = {
    "values": ("a full store and a dry bed", "fair shares for all who work", "being left to my own ways"),
    "taboo": ("turning away a hungry guest", "wasting good wood or bread", "speaking ill of the dead"),
    "manner": ("short and to the point", "slow, with many questions", "loud and full of jokes"),
    "flaw": ("I am slow to trust anyone", "I promise more than I can do", "I lose my temper quickly"),
    "virtue": ("I finish what I begin", "I remember every kindness", "I keep a cool head"),
}


def ask(view: VillagerView, call: CallKey, about: Json | None) -> Reaction:
    """Only for what the settings leave open. A player in a game feels no discontent, and is asked for no weights."""
    fixed, wording, meanings = view.fixed, view.prompts[PersonaWording], view.prompts[AxisWording].meaning
    phrases = [key for key in wording.ask_phrases if getattr(fixed, key) is None]
    axes = [axis for axis in AXES.in_force() if axis not in fixed.weights and about != FOR_A_GAME]
    if not (phrases or axes):
        return conclude(view, None, {})
    settled = [key for key in wording.ask_phrases if key not in phrases]
    lines = [wording.settled.format(key=key, words=getattr(fixed, key)) for key in settled]
    lines += [wording.ask_card, *(f"{key}: {wording.ask_phrases[key]}" for key in phrases)]
    properties = dict.fromkeys(phrases, TEXT)
    if axes:
        lines += [wording.ask_weights, *(f"{axis}: {meanings[axis]}" for axis in axes)]
        properties["weights"] = record(**dict.fromkeys(axes, _WEIGHT))
    facts = view.beliefs.persona.model_dump()
    return Reaction(request=Request(call, system_prompt(view), "\n".join(lines), record(**properties), facts=facts))


def conclude(mind: MindContext, call: CallKey | None, answer: Json) -> Reaction:
    fixed = mind.fixed
    phrases = {key: getattr(fixed, key) or tidy(answer[key], _PHRASE_CHARACTERS) for key in PersonaWording.ask_phrases}
    weights = answer.get("weights", {}) | fixed.weights
    weights = {axis: weights[axis] for axis in AXES.in_force() if axis in weights}
    card = Card.model_validate({**phrases, "weights": weights, "call": call})
    return Reaction([(card, ())])


def baseline(facts: object, asked: Json, rng: random.Random) -> Json:
    answer: Json = {key: rng.choice(phrases) for key, phrases in _STOCK_PHRASES.items() if key in asked}
    if "weights" in asked:
        answer["weights"] = {axis: rng.choice((0.75, 1, 1.25, 1.5)) for axis in asked["weights"]["properties"]}
    return answer


QUESTIONS.add("card", QuestionKind(ask, conclude, baseline))
