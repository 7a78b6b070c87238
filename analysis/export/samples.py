"""Chat samples for supervised fine-tuning: one for each call, as the model met it and answered it."""

import functools
import hashlib
import itertools
import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter

from analysis.export.episodes import PlayedRun, TrainingEpisode
from analysis.export.output_folder import OutputFolder
from analysis.export.redaction import redacted
from analysis.export.table_files import json_lines
from ledgers.calls import Json
from ledgers.events.percepts import Arrived
from ledgers.runfile import packing
from ledgers.runfile.rows import CallRow, Prompt

TRAIN, VALIDATION = "train.jsonl", "validation.jsonl"
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_redacted_model = functools.cache(redacted)


class Sampler:
    """Writes the samples of the chosen episodes for `write_trajectories`, and counts them.

    Write the training split first: a question that it holds is kept out of validation.
    """

    def __init__(self, output: OutputFolder, modules: Collection[str], teacher: str | None) -> None:
        self._output, self._modules, self._teacher = output, modules, teacher
        self._written: set[bytes] = set()
        self._trained_on: set[bytes] = set()
        self.samples: Counter[str] = Counter()
        """By file."""
        self.left_out: Counter[str] = Counter(without_effect=0, repeated=0, asked_in_training=0)
        self.by_model: Counter[str] = Counter()
        self.by_module: Counter[str] = Counter()
        self.modules_seen: set[str] = set()
        self.instructions: dict[str, set[str]] = {}
        """Each system text of the training split, with the villagers' names in it."""

    def write(self, file: str, episodes: Iterable[TrainingEpisode]) -> None:
        for play, parts in itertools.groupby(episodes, attrgetter("play")):
            self._append(file, self._samples_of(play, {each.who: each for each in parts}, file == TRAIN))

    def add_paraphrases(self, wordings: Mapping[str, Sequence[str]], model: str) -> int:
        """Adds a copy of each training sample under each new wording of its instructions, and returns how many."""
        originals = self.samples[TRAIN]
        with (self._output.folder / TRAIN).open("rb") as lines:
            samples = map(json.loads, itertools.islice(lines, originals))
            copies = (
                sample | {"messages": [first | {"content": wording}, *rest], "paraphrased_by": _redacted_model(model)}
                for sample in samples
                for first, *rest in [sample["messages"]]
                for wording in (wordings.get(first["content"], ()) if first["role"] == "system" else ())
            )
            self._append(TRAIN, copies)
        return self.samples[TRAIN] - originals

    def _append(self, file: str, samples: Iterator[Json]) -> None:
        while batch := list(itertools.islice(samples, 500)):
            lines = json_lines(batch)
            self._output.leaks.scan(file, lines)
            with (self._output.folder / file).open("ab") as stream:
                stream.write(lines)
            self.samples[file] += len(batch)
            self.by_model.update(sample["model"] for sample in batch)
            self.by_module.update(sample["module"] for sample in batch)

    def _samples_of(
        self, play: PlayedRun, episodes: Mapping[str, TrainingEpisode], for_training: bool
    ) -> Iterator[Json]:
        with play.open() as reader:
            events = list(reader.events(["arrived", "superseded", "unanswered"]))
            names = {event.data.persona.name for event in events if isinstance(event.data, Arrived)}
            without_effect = {vars(event.data).get("call") for event in events}
            for row, request in reader.requests():
                if row.villager not in episodes or row.state != "answered" or self._teacher not in (None, row.model):
                    continue
                self.modules_seen.add(row.purpose)
                if self._modules and row.purpose not in self._modules:
                    continue
                if (row.villager, row.purpose, row.ordinal) in without_effect:
                    self.left_out["without_effect"] += 1
                    continue
                sent, picture = packing.read_back(request), packing.picture_in(request)
                asked = _digest(sent.system, sent.prompt, picture and picture.as_text())
                if not self._is_new(asked, _digest(asked, play.seed, *row[1:4], row.model, row.answer), for_training):
                    continue
                if for_training and sent.system and sent.system not in self.instructions:
                    self.instructions[sent.system] = {name for name in names if name in sent.system}
                yield _sample(episodes[row.villager], row, sent, self._store(picture.png()) if picture else "")

    def _is_new(self, asked: bytes, call: bytes, for_training: bool) -> bool:
        """False for a repeat. A fork repeats its parent's calls, and conditions on one seed do until they diverge."""
        if call in self._written:
            self.left_out["repeated"] += 1
            return False
        self._written.add(call)
        if for_training:
            self._trained_on.add(asked)
        elif asked in self._trained_on:
            self.left_out["asked_in_training"] += 1
            return False
        return True

    def _store(self, png: bytes) -> str:
        name = f"images/{hashlib.sha256(png).hexdigest()[:32]}.png"
        (self._output.folder / "images").mkdir(exist_ok=True)
        (self._output.folder / name).write_bytes(png)
        return name


def is_faithful(wording: str, original: str, names: Iterable[str]) -> bool:
    """A new wording must keep every name and number, and add no number. Its meaning is not checked."""
    is_new = wording.split() not in ([], original.split())
    same_numbers = set(_NUMBER.findall(wording)) == set(_NUMBER.findall(original))
    return is_new and same_numbers and all(name in wording for name in names)


def _sample(episode: TrainingEpisode, row: CallRow, sent: Prompt, image: str) -> Json:
    turns = {"system": sent.system, "user": sent.prompt, "assistant": row.answer}
    return {
        "messages": [{"role": role, "content": text} for role, text in turns.items() if text or role != "system"],
        "image": image,
        "schema": json.dumps(sent.schema, ensure_ascii=False, separators=(",", ":")),
        "model": _redacted_model(row.model),
        "module": row.purpose,
        "scenario": episode.play.scenario,
        "seed": episode.play.seed,
        "episode": f"{episode.play.name}#{episode.who}",
        "score": episode.score,
        "t": row.t,
        "paraphrased_by": "",
    }


def _digest(*parts: object) -> bytes:
    return packing.digest_of(ascii(parts).encode())
