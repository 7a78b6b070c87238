"""What a mind makes of werewolf, and the questions that it is asked. Each kind of choice has its own answer key."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.messages import Reaction, Speech
from brain.prompts.sections import in_character
from brain.questions.base import QUESTIONS, QuestionKind
from brain.schemas import TEXT, YES_OR_NO, list_of, one_of, or_null, record, tidy, whole
from brain.theory.reasoning import TheoryOfMind
from brain.view import MindContext, VillagerView
from folkmoot.scenarios.werewolf import baseline
from folkmoot.scenarios.werewolf.board import NOTEBOOK, Board, Notebook, OwnTurn, Remark
from folkmoot.scenarios.werewolf.events import (
    Announced,
    BeliefsStated,
    Deliberated,
    Phase,
    Role,
    RoleLearnt,
    SecretLearnt,
)
from folkmoot.scenarios.werewolf.knowledge import Knowledge
from folkmoot.scenarios.werewolf.prompts import EveningWording, WerewolfWording
from folkmoot.scenarios.werewolf.rules import BELIEFS, PURPOSES, RESULT_OF, SPOKEN, targets
from folkmoot.scenarios.werewolf.settings import WerewolfSettings
from folkmoot.scenarios.werewolf.village import watching  # noqa: F401 - it registers `watch_game`
from folkmoot.scenarios.werewolf.village.remembering import brought_along
from ledgers.calls import CallKey, Json, Request
from ledgers.events import Event
from ledgers.events.parts import Claim, Slots
from ledgers.events.percepts import Heard, Said
from ledgers.labels import shuffled
from ledgers.private import Noted

_THOUGHT_CHARACTERS = 20_000
_TOPICS_EACH = 3
_MATTERS_WITH: dict[str, Role] = {"first_divination": "seer", "self_guard": "bodyguard", "attack_madman": "madman"}


@AGENT_HOOKS.register
class WerewolfAgent(AgentHooks):
    order, percepts = 100, (RoleLearnt, Announced, SecretLearnt, Heard, Said)

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        data, notebook = event.data, NOTEBOOK.get(mind.state)
        if type(data) is RoleLearnt:
            NOTEBOOK.set(mind.state, Notebook(Knowledge(mind.me, data)))
            return []
        if notebook is None or (notebook.knowledge.dealt.stakes and not vars(data).get("in_game", True)):
            return []
        knowledge, board, lines = notebook.knowledge, Board(mind, notebook), []
        knowledge.observe(data)
        audience = knowledge.living
        if type(data) is Heard or type(data) is Said:
            speaker = data.speaker if type(data) is Heard else mind.me
            remark = Remark(knowledge.day, knowledge.is_night, speaker, data.words, data.slots, event.seq)
            notebook.remarks.append(remark)
            lines = list(board.declarations(notebook.remarks[-1]))
        elif type(data) is SecretLearnt:
            lines, audience = [board.secret(data)], [w for w in audience if knowledge.dealt.allies.get(w) == "wolf"]
        theory = TheoryOfMind(mind)  # it notes who else learnt these things
        return [note for line in lines for note in theory.note(event, line, "so", line.removesuffix("."), audience)]

    def knowledge(self, view: VillagerView) -> list[str]:
        notebook = NOTEBOOK.get(view.state)
        return [view.prompts[EveningWording].the_game, *Board(view, notebook).lines()] if notebook else []


def _topics(notebook: Notebook, board: Board) -> Iterator[str]:
    """Its latest secrets and the latest declarations. That all know of the deaths goes without saying."""
    yield from map(board.secret, notebook.knowledge.secrets[-_TOPICS_EACH:])
    declared = dict.fromkeys(line for remark in notebook.remarks for line in board.declarations(remark))
    yield from list(declared)[-_TOPICS_EACH:]


def _ask(phase: Phase, view: VillagerView, call: CallKey, about: Mapping[str, int] | None) -> Reaction:
    notebook, wording = NOTEBOOK.get(view.state), view.prompts[WerewolfWording]
    assert notebook
    knowledge, lines = notebook.knowledge, []
    form = {"thought": (TEXT, wording.ask_thought)}
    if phase in SPOKEN:
        notebook.options = ()
        lines.append(wording.ask_speech[phase].format(**about or {}))
        form |= _speech_form(phase, view, knowledge, call)
    else:
        allowed = targets(WerewolfSettings.of(view.settings), phase, view.me, knowledge.living, knowledge.dealt.allies)
        notebook.options = tuple(shuffled(allowed, view.settings.seed, call))
        names = list(map(view.beliefs.name_of, notebook.options))
        form[phase] = one_of(names), wording.ask_choice[phase].format(options=", ".join(names))
    return _request(view, call, notebook, lines, form)


def _ask_beliefs(view: VillagerView, call: CallKey, about: None) -> Reaction:
    notebook, wording = NOTEBOOK.get(view.state), view.prompts[WerewolfWording]
    assert notebook
    dealt, living = notebook.knowledge.dealt, notebook.knowledge.living
    names = one_of(
        map(view.beliefs.name_of, shuffled([who for who in living if who != view.me], view.settings.seed, call))
    )
    form = {
        "living": (whole(1, len(dealt.seats)), wording.ask_living),
        "last_chance": (YES_OR_NO, wording.ask_last_chance),
    }
    if dealt.role != "wolf":
        form["wolves"] = list_of(names, dealt.mix["wolf"]), wording.ask_wolves
    elif "madman" in dealt.mix:
        form["madman"] = or_null(names), wording.ask_madman
    return _request(view, call, notebook, [wording.outside_the_game], form)


def _conclude_beliefs(mind: MindContext, call: CallKey, answer: Json) -> Reaction:
    """Nothing of it is kept in the mind."""
    id_of = mind.beliefs.id_of
    stated = BeliefsStated(
        call=call,
        living=answer["living"],
        wolves=tuple(dict.fromkeys(map(id_of, answer.get("wolves", ())))),
        madman=answer.get("madman") and id_of(answer["madman"]),
        last_chance=answer["last_chance"],
    )
    return Reaction([(stated, ())])


def _request(
    view: VillagerView, call: CallKey, notebook: Notebook, asking: list[str], form: dict[str, tuple[Json, str]]
) -> Reaction:
    board, dealt, wording = Board(view, notebook), notebook.knowledge.dealt, view.prompts[WerewolfWording]
    lines = brought_along(view, notebook) if dealt.stakes else []
    lines += board.lines() + TheoryOfMind(view).lines(notebook.knowledge.living, _topics(notebook, board))
    prompt = "\n".join([*lines, *asking, *(line for _, line in form.values())])
    schema = record(**{key: part for key, (part, _) in form.items()})
    rules = list(_rules_in_words(wording, WerewolfSettings.of(view.settings), dealt.mix))
    if dealt.stakes:
        rules += [wording.stakes[dealt.stakes], wording.among_neighbours]
        rules += [wording.onlookers] if view.settings.talk.overhearing else []
    system = in_character(view, wording.system, rules="\n".join(rules), role=dealt.role)
    return Reaction(request=Request(call, system, prompt, schema, facts=board.facts()))


def _rules_in_words(wording: WerewolfWording, rules: WerewolfSettings, mix: Mapping[Role, int]) -> Iterator[str]:
    yield wording.mix.format(roles=", ".join(f"{count} {role}" for role, count in mix.items()))
    yield from (wording.roles[role] for role in mix)
    yield from (wording.sides, wording.winning)
    yield wording.day.format(rounds=rules.rounds, start=wording.start[rules.first_speaker])
    yield from (wording.ties[rules.ties], wording.speech, wording.night)
    if mix["wolf"] > 1:
        yield from (wording.confer, wording.pack) if rules.confer_rounds else (wording.pack,)
    for setting in wording.switched_on:
        if _MATTERS_WITH.get(setting, "wolf") in mix:
            yield (wording.switched_on if getattr(rules, setting) else wording.switched_off)[setting]
    yield wording.most_days.format(days=rules.most_days)


def _speech_form(phase: Phase, view: VillagerView, knowledge: Knowledge, call: CallKey) -> dict[str, tuple[Json, str]]:
    """By day it is the same for every role, since anyone may claim anything."""
    wording = view.prompts[WerewolfWording]
    form = {"words": (TEXT, wording.ask_words.format(characters=view.settings.talk.max_characters))}
    if phase == "confer":
        return form
    seed, mix, name_of = view.settings.seed, knowledge.dealt.mix, view.beliefs.name_of
    others = shuffled((who for who in knowledge.dealt.seats if who != view.me), seed, call)
    form["coming_out"] = or_null(one_of(shuffled(mix, seed, call))), wording.ask_coming_out
    if bases := [basis for role, basis in RESULT_OF.items() if role in mix]:
        result = record(learnt_by=one_of(bases), player=one_of(map(name_of, others)), is_wolf=YES_OR_NO)
        form["results"] = {"type": "array", "items": result, "maxItems": knowledge.day}, wording.ask_results
    form["suspect"] = or_null(one_of(name_of(who) for who in others if who in knowledge.living)), wording.ask_suspect
    return form


def _conclude(phase: Phase, mind: MindContext, call: CallKey, answer: Json) -> Reaction:
    notebook, id_of = NOTEBOOK.get(mind.state), mind.beliefs.id_of
    assert notebook
    thought, target = tidy(answer["thought"], _THOUGHT_CHARACTERS), None if phase in SPOKEN else id_of(answer[phase])
    notebook.turns.append(OwnTurn(notebook.knowledge.day, phase, thought, target))
    reaction = Reaction([(Deliberated(call=call, thought=thought, options=notebook.options, target=target), ())])
    if phase in SPOKEN:
        claims = [
            Claim(basis=each["learnt_by"], person=id_of(each["player"]), wolf=each["is_wolf"])
            for each in answer.get("results", ())
        ]
        if suspect := answer.get("suspect"):
            claims.append(Claim(basis="suspicion", person=id_of(suspect), wolf=True))
        slots = Slots(coming_out=answer.get("coming_out"), claims=tuple(claims))
        reaction.speech = Speech(call, tidy(answer["words"], mind.settings.talk.max_characters), slots, leaves=False)
    return reaction


for _phase, _purpose in PURPOSES.items():
    _kind = QuestionKind(partial(_ask, _phase), partial(_conclude, _phase), baseline.ANSWERS[_purpose], acting=True)
    QUESTIONS.add(_purpose, _kind)
QUESTIONS.add(BELIEFS, QuestionKind(_ask_beliefs, _conclude_beliefs, baseline.ANSWERS[BELIEFS], aside=True))
