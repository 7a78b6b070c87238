"""Taking an acting question through a strategy's modules, all within the one `think_time`."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from brain.messages import Reaction
from brain.prompts.asking import StrategyWording
from brain.schemas import TEXT, record, tidy
from brain.strategies.modules import PLANNING, REFLECTION, Module, Strategy, Turn
from brain.strategies.state import ReasoningChain, StrategyState
from ledgers.calls import Answer, CallKey, Json, Request
from ledgers.errors import RunPaused
from ledgers.events.notes import Mused, Unanswered

_CHARACTERS = 400


@dataclass
class StrategyRunner:
    """Holds an acting question back while each module's call is made. `Mind` has one for its villager's strategy."""

    modules: Strategy
    state: StrategyState
    wording: StrategyWording
    next_call: Callable[[str], CallKey]

    def begin(self, request: Request, t: float, think_time: float) -> Reaction:
        self.state.turns += 1
        chain = self.state.trains[request.key.purpose] = ReasoningChain(request, t + think_time)
        return self._next_request(chain, t)

    def take(self, answer: Answer, t: float) -> Reaction | None:
        """The next step, if the answer is a module's."""
        state, call = self.state, answer.key
        for chain in state.trains.values():
            if call == chain.request.key:
                state.last_answer = _picked(answer.value or {}, chain.request.schema)
            elif call in chain.calls:
                words = tidy(answer.value[call.purpose], _CHARACTERS) if answer.value else ""
                if words:
                    state.words[call.purpose] = words
                reaction = self._next_request(chain, t)
                if answer.value is None:
                    reaction.notes.append((Unanswered(call=call), ()))
                reaction.notes.append((Mused(call=call, serves=chain.request.key, words=words), ()))
                return reaction
        return None

    def _next_request(self, chain: ReasoningChain, t: float) -> Reaction:
        state, wording, acting, left = self.state, self.wording, chain.request, max(0.0, chain.due - t)
        names = [module.name for module in self.modules]
        done = max((names.index(call.purpose) + 1 for call in chain.calls if call.purpose in names), default=0)
        lines = [acting.prompt]
        for module in self.modules:
            if words := state.words.get(module.name):
                heading = wording.headings[module.name] if module in (REFLECTION, PLANNING) else module.heading
                lines.append(wording.words.format(heading=heading, words=words))
        turn = Turn(acting.key.purpose, acting.prompt, state.turns, dict(state.last_answer), dict(state.words), wording)
        for place, module in enumerate(self.modules[done:], done):
            if instruction := _instruction(module, turn):
                chain.calls.append(call := self.next_call(module.name))
                lines.append(wording.ask.format(characters=_CHARACTERS, name=module.name, instruction=instruction))
                schema = record(**{module.name: TEXT})
                request = replace(acting, key=call, prompt="\n".join(lines), schema=schema, facts={}, serves=acting.key)
                return Reaction(request=request, wait=left / (len(self.modules) - place + 1))
        return Reaction(request=replace(acting, prompt="\n".join(lines)), wait=left)


def _instruction(module: Module, turn: Turn) -> str | None:
    try:
        return module.ask(turn)
    except Exception as error:
        raise RunPaused(
            f'The strategy module "{module.name}" failed ({type(error).__name__}: {error}). Mend it, then resume.'
        ) from error


def _picked(answer: Json, schema: Json) -> dict[str, str | int | bool]:
    """Free text may never have been logged, and a prompt holds only what the log accounts for."""

    def is_listed(value: object, part: Json) -> bool:
        return any(value in each.get("enum", ()) for each in (part, *part.get("anyOf", ())))

    return {
        key: value
        for key, value in answer.items()
        if isinstance(value, int) or (isinstance(value, str) and is_listed(value, schema["properties"].get(key, {})))
    }
