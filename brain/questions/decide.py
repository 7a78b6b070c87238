"""The question of what to do next."""

import random

from brain import maps
from brain.actions.base import ACTIONS
from brain.discontent import discontent
from brain.facts import DecisionFacts, worst_discontent
from brain.feelings import GOAL_ITEMS, GOAL_STRUCTURES
from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.menu import build_menu, menu_in_words
from brain.messages import Reaction
from brain.prompts import sections
from brain.prompts.asking import MenuWording
from brain.questions.base import QUESTIONS, QuestionKind
from brain.schemas import TEXT, one_of, or_null, record, tidy, whole
from brain.state import Choice
from brain.view import MindContext, VillagerView
from ledgers.calls import CallKey, Json, Request
from ledgers.events.notes import Decided, Offered
from ledgers.events.parts import Goal, Moment
from ledgers.items import foods

_THOUGHT_CHARACTERS = 400
_PLAN_CHARACTERS, _PLAN_CUT_AT = 300, 450
_ROLE_CHARACTERS = 40
_BOAT = "boat"
_OF_CHOSEN_GOODS = ("give", "put_in_chest")
_GOAL = or_null(record(what=one_of(GOAL_STRUCTURES + GOAL_ITEMS), count=whole(1, 64)))
_TEXT_OR_NULL = or_null(TEXT)


def ask(view: VillagerView, call: CallKey, about: None) -> Reaction:
    state, wording = view.state, view.prompts[MenuWording]
    menu = state.menu = build_menu(view, call)
    moment, levels, described = _moment(view, menu), discontent(view), sections.foremost(view)
    properties, questions = _form(view, menu)
    cue = " ".join(
        [sections.on_its_mind(view), *[line for talk in state.memory.talks[-1:] for line in talk.lines[-2:]]]
    )
    placed = view.settings.mind_of(view.me).input != "image"
    lines = [
        *sections.remembered(view, cue, described, with_talks=True),
        *sections.intentions(view),
        *sections.own_state(view, levels),
        *sections.others(view, described, placed),
        *[line for hooks in AGENT_HOOKS.overriding(AgentHooks.before_menu) for line in hooks.before_menu(view, call)],
        *([wording.moments[moment]] if moment in wording.moments else []),
        *_barred(view),
        wording.heading,
        menu_in_words(view, menu if placed else maps.without_distances(menu, view)),
        *questions,
    ]
    known: DecisionFacts = {
        **sections.as_facts(view, levels, described),
        "menu": {text: choice.facts for text, choice in menu.items()},
        "just_hit": moment == "just_hit",
    }
    facts = dict(known)
    for hooks in AGENT_HOOKS.overriding(AgentHooks.decision_facts):
        facts |= hooks.decision_facts(view)
    offered = Offered(call=call, menu=tuple(menu), discontent=tuple(levels.values()), moment=moment)
    system, schema = sections.village_system_prompt(view, with_discontents=True), record(**properties)
    return Reaction([(offered, ())], Request(call, system, "\n".join(lines), schema, moment is not None, facts))


def _form(view: VillagerView, menu: dict[str, Choice]) -> tuple[Json, list[str]]:
    """The answer's keys, and the lines that ask for them."""
    wording = view.prompts[MenuWording]
    properties, questions = {"thought": TEXT, "choice": one_of(menu)}, [wording.ask]
    if options := dict.fromkeys(each.option for each in menu.values() if _lacks_goods(each)):
        properties["gift"] = or_null(record(item=one_of(view.inventory), count=whole(1, max(view.inventory.values()))))
        questions.append(wording.ask_gift.format(options=" / ".join(options)))
    options = dict.fromkeys(each.option for each in menu.values() if each.option == "eat" or _is_one_food(view, each))
    if options and len(edible := foods(view.inventory)) > 1:
        properties["food"] = or_null(one_of(edible))
        questions.append(wording.ask_food.format(options=" / ".join(options)))
    if view.settings.memory.plan:
        properties["plan"] = _TEXT_OR_NULL
        questions.append(wording.ask_plan.format(characters=_PLAN_CHARACTERS))
    return properties | {"goal": _GOAL, "role": _TEXT_OR_NULL}, [*questions, wording.ask_goal]


def _lacks_goods(choice: Choice) -> bool:
    return choice.option in _OF_CHOSEN_GOODS and not choice.goods


def _is_one_food(mind: MindContext, choice: Choice) -> bool:
    return choice.option == "give" and mind.settings.goods.handover == "food"


def _barred(view: VillagerView) -> list[str]:
    wording, reasons = view.prompts[MenuWording], view.memory_wording.reasons
    failures = [wording.failure.format(option=text, reason=reasons.get(why, why)) for text, why in view.barred.items()]
    return [wording.barred.format(options="; ".join(failures))] if failures else []


def _moment(view: VillagerView, menu: dict[str, Choice]) -> Moment | None:
    """Each occasion goes to the strong model once: a blow, a death, each new grudge, and each boat."""
    state = view.state
    moment, state.shock = state.shock, None
    if _BOAT in state.escalated and "oak_boat" not in view.inventory:
        state.escalated.remove(_BOAT)
    for choice in menu.values():
        who = choice.person
        if choice.option == "strike" and who and who not in state.escalated and view.has_cause_against(who):
            state.escalated.append(who)
            moment = moment or "chance_to_attack"
    if moment is None and "sail_away" in menu and _BOAT not in state.escalated:
        state.escalated.append(_BOAT)
        return "emigration"
    return moment


def conclude(mind: MindContext, call: CallKey, answer: Json) -> Reaction:
    choice, mind.state.menu = mind.state.menu[answer["choice"]], {}
    if _lacks_goods(choice) and (gift := answer["gift"]):
        choice.goods = {gift["item"]: min(gift["count"], mind.beliefs.inventory.get(gift["item"], 1))}
    elif _is_one_food(mind, choice) and answer.get("food"):
        choice.goods = {answer["food"]: 1}
    elif choice.option == "eat":
        choice.item = answer.get("food")
    decided = Decided(
        call=call,
        choice=answer["choice"],
        intent=choice.intent(),
        thought=tidy(answer["thought"], _THOUGHT_CHARACTERS),
        goal=Goal(what=answer["goal"]["what"], count=answer["goal"]["count"]) if answer["goal"] else None,
        role=tidy(answer["role"] or "", _ROLE_CHARACTERS) or None,
        plan=tidy(answer.get("plan") or "", _PLAN_CUT_AT) or None,
    )
    return Reaction([(decided, _history_with(mind, choice.person) if choice.person else ())], intent=decided.intent)


def _history_with(mind: MindContext, who: str) -> tuple[int, ...]:
    sources = {seq for each in AGENT_HOOKS.overriding(AgentHooks.history_with) for seq in each.history_with(mind, who)}
    loss = mind.ledgers.grief.losses.get(who)
    return tuple(sorted(sources | {loss.source} if loss else sources))


def baseline(facts: DecisionFacts, asked: Json, rng: random.Random) -> Json:
    taken = (hooks.baseline_choice(facts, rng) for hooks in AGENT_HOOKS.overriding(AgentHooks.baseline_choice))
    choice = next(filter(None, taken), None) or _draw(facts, rng)
    thought = f"My worst trouble is {worst_discontent(facts)}."
    answer = dict.fromkeys(asked) | {"thought": thought, "choice": choice, "goal": _baseline_goal(facts, rng)}
    if "gift" in asked and choice.startswith(_OF_CHOSEN_GOODS):
        carried = facts["carried"]
        item = max(carried, key=carried.__getitem__)
        answer["gift"] = {"item": item, "count": max(1, carried[item] // 4)}
    return answer


def _draw(facts: DecisionFacts, rng: random.Random) -> str:
    """An option in proportion to its weight, and then one of its targets."""
    actions, labels = ACTIONS.in_force(), dict[str, list[str]]()
    for text in facts["menu"]:
        labels.setdefault(text.partition(": ")[0], []).append(text)
    weights, leanings = {}, {}
    for option, texts in labels.items():
        weight, lean = actions[option].weight, actions[option].lean
        weights[option] = weight(facts) if callable(weight) else weight
        if lean:
            leanings[option] = [lean(facts, text) for text in texts]
    for hooks in AGENT_HOOKS.overriding(AgentHooks.baseline_weights):
        hooks.baseline_weights(facts, weights)
    odds = [weight * (max(leanings[each]) if each in leanings else 1) + 1e-9 for each, weight in weights.items()]
    (option,) = rng.choices(list(labels), odds)
    return rng.choices(labels[option], leanings.get(option))[0]


def _baseline_goal(facts: DecisionFacts, rng: random.Random) -> Json | None:
    if facts["goal"] and rng.random() < 0.97:
        return None
    lacking = [what for what in ("house", "farm", "chest") if what not in facts["owns"]]
    if lacking:
        return {"what": lacking[0], "count": 1}
    return {"what": rng.choice(("bread", "oak_log", "cobblestone")), "count": rng.randint(3, 12)}


QUESTIONS.add("decide", QuestionKind(ask, conclude, baseline, acting=True))
