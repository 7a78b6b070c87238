"""The texts of a run that can be coded."""

import functools
from collections.abc import Collection, Iterator
from typing import NamedTuple

from analysis.logbook import Logbook
from ledgers.calls import CallKey
from ledgers.events import KINDS, Event, Note
from ledgers.events.percepts import Said
from ledgers.events.records import SignWritten
from ledgers.events.studies import Interviewed

KINDS_OF = {
    "speech": (Said.kind,),
    "play": (Said.kind,),
    "signs": (SignWritten.kind,),
    "epitaphs": (SignWritten.kind,),
    "thoughts": tuple(
        name for name, kind in KINDS.items() if issubclass(kind, Note) and "thought" in kind.model_fields
    ),
    "answers": (Interviewed.kind,),
}


class Text(NamedTuple):
    seq: int
    t: float
    who: str
    source: str
    words: str
    after: str = ""
    """What it replies to: the utterance before it in the talk, or the question."""
    to: tuple[str, ...] = ()


class TextReader:
    """Finds the text in an event. Give it the events in order."""

    def __init__(self, logbook: Logbook) -> None:
        self._logbook = logbook
        self._latest: dict[int, str] = {}

    @functools.cached_property
    def _answers(self) -> dict[CallKey, str]:
        calls = self._logbook.reader.calls(purpose="interview")
        return {call.key: str(call.answer["answer"]) for call in calls if call.answer and not call.replaced}

    def text_in(self, event: Event) -> Text:
        data, after = event.data, ""
        if type(data) is Said:
            source, words, after = "speech", data.words, self._latest.get(data.talk, "") if data.talk else ""
            source, self._latest[data.talk] = "play" if data.in_game else source, words
        elif type(data) is SignWritten:
            source, words = "epitaphs" if data.grave_of else "signs", data.words
        elif type(data) is Interviewed:
            source, words, after = "answers", self._answers.get(data.call, ""), data.question
        else:
            source, words = "thoughts", vars(data)["thought"]
        return Text(event.seq, event.t, event.actor or "", source, words, after, vars(data).get("to", ()))


def texts_of(logbook: Logbook, sources: Collection[str]) -> Iterator[Text]:
    reader = TextReader(logbook)
    texts = map(reader.text_in, logbook.events({kind for source in sources for kind in KINDS_OF[source]}))
    return (text for text in texts if text.words and text.source in sources)
