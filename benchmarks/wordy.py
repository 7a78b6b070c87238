"""Input tokens in the sixth hour, when villagers write at length: `python -m benchmarks.wordy [LENGTHS]...`.

The village is the default one, in memory. Its choices are `baseline`'s, with each text drawn out by random words.
`baseline`'s own words come first, so they still bear out its slots. LENGTHS are keys of `_LENGTHS`, by default all.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

import folkmoot
from benchmarks.measuring import report
from brain.models import baseline
from brain.prompts.asking import MenuWording, SpeechWording, WritingWording
from brain.prompts.memory import MemoryWording
from brain.prompts.situation import SituationWording
from brain.questions import card, decide, summary
from brain.schemas import quotable
from folkmoot.engine.builder import EngineBuilder
from folkmoot.engine.session import sparing_collection
from ledgers.buildings import SIGN_CHARACTERS
from ledgers.calls import Answer
from ledgers.draws import stream
from ledgers.runfile.packing import spell_out
from world_configs.loading import load_settings

_HOUR = 3600
_SETTINGS = load_settings("village", {"minds": "inline"})
_SPEECH = {"speak": _SETTINGS.talk.max_characters}
_ASKED = _SPEECH | {
    "thought": decide._THOUGHT_CHARACTERS,
    "plan": decide._PLAN_CHARACTERS,
    "role": decide._ROLE_CHARACTERS,
    "summary": summary._SUMMARY_CHARACTERS,
    "note": summary._NOTE_CHARACTERS,
    "view": summary._VIEW_CHARACTERS,
    "write": SIGN_CHARACTERS,
    "phrase": card._PHRASE_CHARACTERS,
}
_OVERRUN = {key: int(_ASKED[key] * summary._LEEWAY) for key in ("summary", "note", "view")}
_LENGTHS = {"speech": _SPEECH, "asked": _ASKED, "kept": _ASKED | _OVERRUN | {"plan": decide._PLAN_CUT_AT}}
"""Only utterances are long; every text is as long as its question allows; every text is as long as a mind keeps."""
_WORDS = (  # noqa: SIM905
    "the a and we I you to of that it for with before after when if but so our my should could will perhaps river "
    "hill morning evening winter path shore fence roof door fire neighbour friend stranger promise worry hope plenty "
    "little enough together alone early late careful honest tired hungry warm cold dry quiet build carry share keep "
    "mend walk rest ask tell remember forget trust thank begin finish gather plant count wonder agree meadow valley "
    "lantern basket harvest weather shelter journey bargain kindness trouble patience tomorrow yesterday village"
).split()
_OPENINGS = {
    "note": [MemoryWording.note],
    "summaries": [MemoryWording.summaries],
    "signs": [MemoryWording.signs],
    "recall": [MemoryWording.recalled],
    "today": [MemoryWording.today],
    "talk": [MemoryWording.talk, SpeechWording.so_far],
    "plan": [MemoryWording.plan],
    "thought": [MemoryWording.thought],
    "own state": [SituationWording.now],
    "people and ties": [SituationWording.in_view, SituationWording.alone, MemoryWording.views],
    "menu": [MenuWording.heading],
    "question": [
        *(MenuWording.ask, SpeechWording.turns_left, SpeechWording.last_turn),
        *(WritingWording.summary, WritingWording.sign, WritingWording.epitaph),
    ],
}
_STARTS = {part: tuple(text.partition("{")[0] for text in texts) for part, texts in _OPENINGS.items()}


def drawn_out(words, characters, rng):
    """Within a word of that length."""
    for word in rng.choices(_WORDS, k=characters // 3):
        if len(words) + len(word) >= characters:
            break
        words += f" {word}"
    return words.strip()


def wordy_answer(request, lengths, rng):
    answer, purpose, asked = baseline.answer(request, rng), request.key.purpose, request.schema["properties"]
    for key, value in answer.items():
        kind = purpose if key == "words" else "phrase" if purpose == "card" and key != "weights" else key
        if kind in lengths:
            answer[key] = drawn_out(value or "", lengths[kind], rng)
    if "view" in lengths and "people" in asked:
        names = asked["people"]["items"]["properties"]["name"]["enum"][-asked["people"]["maxItems"] :]
        answer["people"] = [{"name": name, "view": drawn_out("", lengths["view"], rng)} for name in names]
    return answer


def characters_by_part(request):
    """A line of the prompt belongs to the part that was opened last."""
    parts, part = Counter(system=len(request.system)), "other"
    for line in request.prompt.splitlines():
        part = next((name for name, starts in _STARTS.items() if line.startswith(starts)), part)
        parts[part] += len(line) + 1
    parts["schema"] = len(spell_out(request).decode(errors="ignore")) - parts.total()
    return parts


class WordyVillage:
    """Stands in for the gateway and the log. What a villager said, heard and thought is taken from the events."""

    def __init__(self, lengths):
        self.lengths, self.answers = lengths, {}
        self.talking, self.last_talk, self.last_thought = {}, {}, {}
        self.counts, self.calls, self.characters = Counter(), Counter(), defaultdict(Counter)
        self.hours_lived = 0.0

    def record(self, event):
        who, data = event.actor, event.data
        self.counts[event.kind] += 1
        if event.kind in ("arrived", "death"):
            self.hours_lived += (1 if event.kind == "arrived" else -1) * (6 - max(5, event.t / _HOUR))
        elif event.kind == "joined_talk":
            self.talking[who] = []
        elif event.kind == "said" or (event.kind == "heard" and not data.overheard):
            self.talking[who].append(quotable(data.words))
        elif event.kind == "left_talk" and (words := self.talking.pop(who)):
            self.last_talk[who] = words
        elif event.kind == "decided":
            self.last_thought[who] = [quotable(data.thought)]

    def submit(self, request, t):
        who, purpose, _ = request.key
        if purpose == "decide":
            self._check("talks", self.last_talk.pop(who, None), request)
        self._check("thoughts", self.last_thought.pop(who, None), request)
        if t >= 5 * _HOUR:
            self.calls[purpose] += 1
            self.characters[purpose] += characters_by_part(request)
        self.answers[request.key] = wordy_answer(request, self.lengths, stream(_SETTINGS.seed, *request.key))

    def _check(self, what, texts, request):
        if texts:
            self.counts[f"{what}_due"] += 1
            self.counts[f"{what}_shown"] += all(text in request.prompt for text in texts)

    def result(self, key, timeout=None):
        return Answer(key, self.answers.pop(key))


def figures_of(lengths):
    village = WordyVillage(lengths)
    with sparing_collection(), EngineBuilder(Path(), village, village.record) as builder:
        builder.start(_SETTINGS).run_until(6 * _HOUR)
    parts, calls = sum(village.characters.values(), Counter()), village.calls

    def split(characters, count):
        return {part: round(size / 4 / count) for part, size in characters.most_common()}

    return {
        "tokens_a_call": round(parts.total() / 4 / calls.total()),
        "tokens_a_villager_hour": round(parts.total() / 4 / village.hours_lived),
        "calls_a_villager_hour": round(calls.total() / village.hours_lived),
        "by_part": split(parts, calls.total()),
        "by_purpose": {
            purpose: {"calls": calls[purpose], "tokens_a_call": round(sizes.total() / 4 / calls[purpose])}
            | split(sizes, calls[purpose])
            for purpose, sizes in village.characters.items()
        },
        **{key: village.counts[key] for key in ("talks_due", "talks_shown", "thoughts_due", "thoughts_shown")},
        **{key: village.counts[key] for key in ("said", "unspoken")},
    }


def main(names):
    runs, targets = {name: figures_of(_LENGTHS[name]) for name in names}, {}
    given = {"model": "ollama/any"}
    whole, earlier = (folkmoot.estimate(settings=given | {"duration": hours * _HOUR}) for hours in (6, 5))
    read, calls = (whole[key] - earlier[key] for key in ("tokens_in", "calls"))
    most_living = _SETTINGS.villagers * _SETTINGS.family.most_living
    estimate = {"tokens_a_call": round(read / calls), "tokens_a_villager_hour": round(read / most_living)}
    for name, run in runs.items():
        targets |= {
            f"{name}: 2,000 tokens a call": run["tokens_a_call"] <= 2000,
            f"{name}: 240,000 tokens a villager-hour": run["tokens_a_villager_hour"] <= 240_000,
            f"{name}: the next decision shows the whole talk": 0 < run["talks_due"] == run["talks_shown"],
            f"{name}: the next prompt shows the thought": 0 < run["thoughts_due"] == run["thoughts_shown"],
            f"{name}: the dry run errs high": all(estimate[key] > run[key] for key in estimate),
        }
    report(runs | {"dry_run": estimate}, targets)


if __name__ == "__main__":
    main(sys.argv[1:] or list(_LENGTHS))
