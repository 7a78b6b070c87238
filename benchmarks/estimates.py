"""Whether `--dry-run` errs high: `python -m benchmarks.estimates TOKENIZER_JSON...`. Needs `tokenizers>=1`.

A village is played by `baseline`, made to talk whenever it can and to write real sentences at length. Real tokenizers
count its prompts and answers. Each figure is the estimate divided by that count. The sentences are model-written.
"""

import json
import sys
import tempfile
from pathlib import Path
from unittest import mock

import folkmoot
from benchmarks.measuring import report
from brain.models import baseline
from folkmoot.engine.tokens import script_of
from tests.stubs import GEMINI

_SETTINGS = {"villagers": 6, "duration": "20m", "nature.day": "3m"}
_CHARACTERS = {"thought": 200, "words": 240}
_SENTENCES = {
    "en": "I am hungry and night is coming, so I will gather wood by the river and ask my neighbour for some bread. ",
    "pl": "Jestem głodna i zbliża się noc, więc nazbieram drewna nad rzeką i poproszę sąsiadkę o trochę chleba. ",
    "ru": "Я голодна, и скоро ночь, поэтому я соберу дрова возле реки и попрошу соседку дать мне немного хлеба. ",
    "hi": "मुझे भूख लगी है और रात होने वाली है, इसलिए मैं नदी के पास लकड़ी इकट्ठा करूँगी और पड़ोसी से रोटी माँगूँगी। ",
    "ja": "お腹が空いて夜も近いので、川のそばで木を集めてから、隣の人にパンを少し分けてもらえないか頼んでみます。",
    "ko": "배가 고프고 밤이 다가오니 강가에서 나무를 모으고 이웃에게 빵을 조금 나눠 달라고 부탁하겠습니다. ",
}


def texts_of_a_run(language):
    """What each call read and what it wrote."""
    terse, read, written = baseline.answer, [], []

    def talkative(request, rng):
        answer = terse(request, rng)
        talks = [choice for choice in request.facts.get("menu", ()) if choice.startswith("talk")]
        if talks and rng.random() < 0.8:
            answer["choice"] = rng.choice(talks)
        for key, schema in request.schema["properties"].items():
            if schema == {"type": "string"}:
                start = rng.randrange(40)
                answer[key] = (_SENTENCES[language] * 8)[start : start + _CHARACTERS.get(key, 60)]
        read.append("\n".join([request.system, request.prompt, json.dumps(request.schema, separators=(",", ":"))]))
        written.append(json.dumps(answer, ensure_ascii=False))
        return answer

    with mock.patch.object(baseline, "answer", talkative), tempfile.TemporaryDirectory() as scratch:
        folkmoot.run(out=scratch, settings=_SETTINGS | {"language": language})
    return read, written


def main(counters):
    figures, targets = {}, {}
    for language, sentence in _SENTENCES.items():
        read, written = texts_of_a_run(language)
        estimate = folkmoot.estimate(settings=_SETTINGS | {"language": language, "model": GEMINI})
        figures[language] = {"calls": round(estimate["calls"] / len(read), 2)}
        for name, count in counters.items():
            ratios = {
                "in": round(estimate["tokens_in"] / sum(map(count, read)), 2),
                "out": round(estimate["tokens_out"] / sum(map(count, written)), 2),
                "sentence": round(script_of(language).tokens_a_character * len(sentence) / count(sentence), 2),
            }
            figures[language][name] = ratios
            targets[f"{language} errs high for {name}"] = min(ratios.values()) >= 1
    report(figures, targets)


def counter_in(path):
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(path).compile()
    return lambda text: len(tokenizer.encode(text, add_special_tokens=False).ids)


if __name__ == "__main__":
    main({Path(path).parent.name: counter_in(path) for path in sys.argv[1:]} or sys.exit(__doc__))
