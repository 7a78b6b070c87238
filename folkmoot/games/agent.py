"""What a mind makes of a game played in turns, and the questions that it is asked.

A prediction is a question of its own, put after the move and never shown again. Asked for with the move, it would
prompt every player to think of the others, which is the very thing that conditions differ in.
"""

import itertools
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from brain.discontent import discontent
from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.messages import Reaction
from brain.prompts import sections
from brain.prompts.persona import PersonaWording
from brain.questions.base import QUESTIONS, QuestionKind
from brain.schemas import TEXT, record, tidy
from brain.theory.reasoning import TheoryOfMind
from brain.view import MindContext, VillagerView
from folkmoot.games import baseline
from folkmoot.games.prompts import GameWording
from ledgers.calls import CallKey, Json, Request
from ledgers.events import Event
from ledgers.events.games import GameAsked, GameExplained, GameMove, GamePredicted, GameTold
from ledgers.events.notes import Decided, Offered
from ledgers.features import StateKey
from ledgers.labels import shuffled
from ledgers.private import Noted

_THOUGHT_CHARACTERS = 1000
_MOVE_CHARACTERS = 400


@dataclass
class PlayerState:
    explained: GameExplained
    history: list[tuple[int, str]] = field(default_factory=list)
    """Its moves and what it was told, in words, each with its turn."""
    told: list[Json] = field(default_factory=list)
    moves: list[Any] = field(default_factory=list)
    """These two are the history as data."""
    asked: tuple[int, GameAsked] | None = None
    """The latest question, after its `seq`."""
    beliefs: list[str] = field(default_factory=list)
    """What the latest prompt said of the others' beliefs."""
    thought: str = ""
    """Behind its latest move."""


_PLAYER = StateKey("hand", PlayerState)


@AGENT_HOOKS.register
class GameAgent(AgentHooks):
    percepts = (GameExplained, GameAsked, GameTold)

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        data, player = event.data, _PLAYER.get(mind.state)
        if type(data) is GameExplained:
            _PLAYER.set(mind.state, PlayerState(data))
        elif player and type(data) is GameAsked:
            player.asked = event.seq, data
        elif player and type(data) is GameTold:
            player.history.append((data.turn, data.words))
            player.told.append({"turn": data.turn, "words": data.words, **data.facts})
            if data.topic:
                apart = _out_of_each_others_sight(mind, data.audience, mind.settings.senses.sight_m)
                return TheoryOfMind(mind).note(event, data.topic, "so", data.topic, data.audience, apart=apart)
        return []


def _out_of_each_others_sight(mind: MindContext, people: tuple[str, ...], sight_m: float) -> list[tuple[str, str]]:
    spots = {who: at for who in people if (at := mind.beliefs.people[who].at)}
    return [(a, b) for a, b in itertools.permutations(spots, 2) if spots[a].distance_to(spots[b]) > sight_m]


def _ask_move(view: VillagerView, call: CallKey, about: None) -> Reaction:
    player, _, asked = _current(view)
    wording = view.prompts[GameWording]
    choices, listed = _in_fair_order(asked.choices, view.settings.seed, call)
    lines = [
        wording.now.format(turn=asked.turn, words=asked.words),
        *sections.section(wording.options, listed),
        wording.ask_move,
    ]
    request = _request(view, call, lines, record(thought=TEXT, choice=choices))
    player.beliefs = _others_beliefs(view)[0][1:]
    if not asked.errands:
        return Reaction(request=request)
    offered = Offered(call=call, menu=tuple(listed), discontent=tuple(discontent(view).values()))
    return Reaction([(offered, ())], request)


def _conclude_move(view: MindContext, call: CallKey, answer: Json) -> Reaction:
    (player, source, asked), choice = _current(view), answer["choice"]
    wording = view.prompts[GameWording]
    player.thought = tidy(answer["thought"], _THOUGHT_CHARACTERS)
    player.moves.append(choice)
    player.history.append((asked.turn, wording.chose.format(move=_in_words(choice))))
    move = GameMove(call=call, turn=asked.turn, choice=choice, thought=player.thought, beliefs=tuple(player.beliefs))
    if not asked.errands:
        return Reaction([(move, (source,))])
    intent = asked.errands[choice]
    decided = Decided(call=call, choice=choice, intent=intent, thought=player.thought)
    return Reaction([(decided, ()), (move, (source,))], intent=intent)


def _ask_predictions(view: VillagerView, call: CallKey, about: None) -> Reaction:
    player, _, asked = _current(view)
    wording = view.prompts[GameWording]
    choices, listed = _in_fair_order(asked.choices, view.settings.seed, call)
    lines = [
        wording.thought.format(thought=player.thought),
        *sections.section(wording.options, listed),
        wording.ask_predictions,
    ]
    schema = record(**{view.beliefs.name_of(who): choices for who in player.explained.others})
    return Reaction(request=_request(view, call, lines, schema))


def _conclude_predictions(view: MindContext, call: CallKey, answer: Json) -> Reaction:
    player, source, asked = _current(view)
    expected = {who: answer[view.beliefs.name_of(who)] for who in player.explained.others}
    return Reaction([(GamePredicted(call=call, turn=asked.turn, expected=expected), (source,))])


def _current(view: MindContext) -> tuple[PlayerState, int, GameAsked]:
    player = _PLAYER.get(view.state)
    assert player
    assert player.asked
    return player, *player.asked


def _in_fair_order(choices: Json, seed: int, call: CallKey) -> tuple[Json, list[str]]:
    """Named moves are a menu, and are shuffled like any other, since models favour the first."""
    names = choices.get("enum", ())
    if not (names and all(isinstance(name, str) for name in names)):
        return choices, []
    listed = shuffled(names, seed, call)
    return choices | {"enum": listed}, listed


def _others_beliefs(view: VillagerView) -> tuple[list[str], Json]:
    """In words and as data. Where moves are errands, each that it knows of bears on the choice, and all are shown."""
    player, _, asked = _current(view)
    insight, others = TheoryOfMind(view), player.explained.others
    topics = sorted(view.state.theory.topics) if asked.errands else None
    return insight.lines(others, topics), insight.facts(others, topics)


def _request(view: VillagerView, call: CallKey, question: list[str], schema: Json) -> Request:
    player, _, asked = _current(view)
    wording = view.prompts[GameWording]
    name, (belief_lines, beliefs) = view.beliefs.persona.name, _others_beliefs(view)
    system = sections.system_prompt(view)
    if not player.explained.persona:
        system = wording.plain_system.format(
            name=name,
            language=sections.language_name(view.settings.language, view.prompts[PersonaWording].other_language),
        )
    history = []
    for turn, entries in itertools.groupby(player.history, key=lambda entry: entry[0]):
        words = " ".join([words for _, words in entries])
        history.append(wording.dated.format(turn=turn, words=words) if turn else words)
    lines = [player.explained.rules, *sections.section(wording.so_far, history), *belief_lines, *question]
    facts: baseline.MoveFacts = {
        "game": player.explained.game,
        "turn": asked.turn,
        "name": name,
        "others": [view.beliefs.name_of(who) for who in player.explained.others],
        "moves": list(player.moves),
        "told": list(player.told),
        "beliefs": beliefs,
    }
    return Request(call, system, "\n".join(lines), schema, facts=facts)


def _in_words(move: Any) -> str:
    return tidy(json.dumps(move, ensure_ascii=False), _MOVE_CHARACTERS)


QUESTIONS.add("move", QuestionKind(_ask_move, _conclude_move, baseline.move, acting=True))
QUESTIONS.add("predict", QuestionKind(_ask_predictions, _conclude_predictions, baseline.predict))
