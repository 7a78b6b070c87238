"""The menu: every option that can be carried out as far as the villager knows, in a seeded order."""

from dataclasses import replace

from brain.actions.base import ACTIONS
from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.prompts.asking import MenuWording
from brain.prompts.records import ActionWording
from brain.state import Choice, MindState, Setback
from brain.view import VillagerView
from ledgers.calls import CallKey
from ledgers.labels import label, shuffled

_SETBACK_SECONDS = 60
_SETBACKS_KEPT = 8
_OF_THE_SPOT = ("sea", "no_room", "no_path")
_SAME_SPOT_M = 12


def build_menu(view: VillagerView, call: CallKey) -> dict[str, Choice]:
    """By label. An option's first target is always offered, and further ones as far as there is room."""
    barred = {text for text, setback in view.state.setbacks.items() if _still_holds(setback, view)}
    further: dict[tuple[str, str | None], dict[str, str | int]] = {}
    for hooks in AGENT_HOOKS.overriding(AgentHooks.option_facts):
        further |= hooks.option_facts(view)
    choices: dict[str, Choice] = {}
    for option, action in ACTIONS.in_force().items():
        offered = 0
        for choice in () if action.needs in view.lacks else action.offer(view):
            text = label(option, choice.target)
            if text in barred:
                view.barred[text] = view.state.setbacks[text].reason
            if text in barred or text in choices:
                continue
            choice.option = option
            if further and (more := further.pop((option, choice.person), None)):
                choice = replace(choice, facts=choice.facts | more)
            choices[text] = choice
            if (offered := offered + 1) >= view.settings.menu.targets + action.extra_targets:
                break
    if not view.settings.menu.live_facts:
        choices = {text: replace(choice, facts={}) for text, choice in choices.items()}
    return {text: choices[text] for text in shuffled(choices, view.settings.seed, call)}


def menu_in_words(view: VillagerView, menu: dict[str, Choice]) -> str:
    """One line for each option, with all its targets."""
    forms, meanings = view.prompts[MenuWording].facts, view.prompts[ActionWording].meaning
    lines: dict[str, str] = {}
    for text, choice in menu.items():
        line = f"{lines[choice.option]} | {choice.target}" if choice.option in lines else text
        if choice.facts:
            line += f" ({', '.join([forms[key].format(value=fact) for key, fact in choice.facts.items()])})"
        lines[choice.option] = line
    return "\n".join([f"{line} - {meanings[option]}" if meanings[option] else line for option, line in lines.items()])


def note_setback(state: MindState, t: float, reason: str) -> None:
    """The latest choice has failed."""
    setbacks = state.setbacks
    setbacks.pop(state.chosen, None)
    setbacks[state.chosen] = Setback(t, state.beliefs.at, reason)
    oldest = next(iter(setbacks))
    if len(setbacks) > _SETBACKS_KEPT and t - setbacks[oldest].t >= _SETBACK_SECONDS:
        del setbacks[oldest]


def _still_holds(setback: Setback, view: VillagerView) -> bool:
    """What has just failed is known to be impossible: for a minute, or for as long as the spot was to blame."""
    if setback.reason in _OF_THE_SPOT and view.at.distance_to(setback.at) <= _SAME_SPOT_M:
        return True
    return view.t - setback.t < _SETBACK_SECONDS
