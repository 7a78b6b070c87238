"""Three villagers live a short day on a real model, through Ollama and then llama.cpp. Run it with `make test-live`.

It proves the wiring, not behaviour: a model this small fits every schema, but its choices ignore the situation.
"""

import argparse
import os
import signal
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import folkmoot
from brain.menu import build_menu
from brain.models.preflight import preflight
from ledgers.runfile.reader import RunReader
from tests.brain.models.office import Office, question, settings_for
from tests.live import servers

SPEC = f"ollama/{servers.MODEL}"
SETTINGS = {"think_time": 8, "nature.day": "1m", "models.cheap.max_output_tokens": 800, "models.cheap.context": 4096}
LLAMA_CPP_SPEC = f"openai/{servers.MODEL}"
ON_LLAMA_CPP = {"models.cheap.input_price": 0, "models.cheap.output_price": 0, "models.cheap.timeout": "10m"}
TALK_ONLY_SECONDS = 50
SHOWN = {"card": "values", "decided": "choice", "said": "words", "summary": "words"}


def talk_first(view, call):
    """Given a whole menu, this model all but never chooses to talk. So at first it chooses only with whom."""
    choices = build_menu(view, call)
    talks = {label: choice for label, choice in choices.items() if choice.option == "talk"}
    return talks if talks and view.t < TALK_ONLY_SECONDS else choices


def live(server, spec, seed, settings):
    """Live a village, show it, and yield each claim about it with whether it holds."""
    folder = tempfile.mkdtemp(prefix="run-", dir=servers.LIVE)
    print(f"\nThree villagers through {server} ({spec}), seed {seed}, in {os.path.relpath(folder)}")
    print(f"For the first {TALK_ONLY_SECONDS} s, a menu that offers a talk offers nothing else.", flush=True)
    settings = settings | {"model": spec, "villagers": 3, "seed": seed, "duration": 70, "minds": "inline"}
    began, run = time.monotonic(), folkmoot.run(out=folder, settings=settings)
    print(f"They lived {run.status()['t']:g} simulated seconds in {time.monotonic() - began:.0f} real ones.")
    show(run)
    spent, estimate = RunReader(run).spending(), folkmoot.estimate(settings=settings)
    print("--dry-run said {calls} calls, {tokens_in} tokens in and {tokens_out} out\n".format(**estimate))

    def actors(kind):
        return {event["actor"] for event in run.events(kind=kind)}

    yield "a character card was written", actors("card")
    yield "all three villagers decided", len(actors("decided")) >= 3
    yield "two of them spoke in one conversation", conversed(run)
    yield "a night's summary was written", actors("summary")
    yield "every call went to the real model", RunReader(run).models() == [spec]
    yield "the audit passes", run.audit().passed
    answers = folkmoot.interview(run, "How hungry are you? 1 is not at all, and 5 is starving.", scale=(1, 5))
    print(
        "".join(f"  {each['name']} answered {each['answer']}: {(each['reason'] or '')[:100]!r}\n" for each in answers),
        end="",
    )
    yield "a villager answered an interview", any(each["answer"] for each in answers)
    yield "a replay matches", folkmoot.replay(run)["identical"]
    yield (
        "the estimate erred high",
        estimate["tokens_in"] > spent.tokens_in and estimate["tokens_out"] > spent.tokens_out,
    )


def conversed(run):
    speakers = {}
    for said in run.events(kind="said"):
        speakers.setdefault(said["data"]["talk"], set()).add(said["actor"])
    return any(len(who) > 1 for who in speakers.values())


def show(run):
    names = {event["actor"]: event["data"]["persona"]["name"] for event in run.events(kind="arrived")}
    for kind, field in SHOWN.items():
        events = list(run.events(kind=kind))
        print(f"\n{kind}: {len(events)}")
        for event in events[:5]:
            print(f"  {event['t']:6.1f} s  {names[event['actor']]}: {event['data'][field][:100]!r}")
    spent = RunReader(run).spending()
    print(f"\n{spent.calls} calls in {spent.attempts} attempts, {spent.calls_failed} unanswered; faults {spent.faults}")
    print(f"{spent.tokens_in} tokens in and {spent.tokens_out} out, as the server counted them")


def complaint_of(act):
    try:
        act()
    except folkmoot.FolkmootError as error:
        return str(error)
    return ""


def on_ollama(seed, scratch, address):
    os.environ["OLLAMA_HOST"] = address
    yield from live("Ollama", SPEC, seed, SETTINGS)
    overlong = [question(prompt="word " * 5000)]
    paused = complaint_of(lambda: Office(scratch / "long").ask(overlong, SPEC, context=4096))
    yield "an overlong prompt pauses, uncut", "larger context" in paused
    yield "a misspelt model gets its fix", f'"{SPEC}"?' in complaint_of(lambda: preflight(settings_for(SPEC[:-1])))
    os.environ |= {"OPENAI_BASE_URL": f"http://{address}/v1", "OPENAI_API_KEY": ""}
    free = {"model": f"openai/{servers.MODEL}", "input_price": 0, "output_price": 0, "max_output_tokens": 300}
    yield "its OpenAI-compatible API is recognised", "seems to be Ollama" in " ".join(preflight(settings_for(**free)))
    yield "and answers", any(Office(scratch / "openai").ask([question(n) for n in (1, 2, 3)], **free))


def on_llama_cpp(seed, base_url):
    os.environ |= {"OPENAI_BASE_URL": base_url, "OPENAI_API_KEY": ""}
    yield from live("llama.cpp", LLAMA_CPP_SPEC, seed, SETTINGS | ON_LLAMA_CPP)


def checks(server, seed):
    if server in (None, "ollama"):
        with servers.ollama() as address, tempfile.TemporaryDirectory() as scratch:
            yield from on_ollama(seed, Path(scratch), address)
    if server in (None, "llama.cpp"):
        with servers.llama_cpp() as base_url:
            yield from on_llama_cpp(seed, base_url)


@mock.patch("brain.questions.decide.build_menu", talk_first)
def main():
    parser = argparse.ArgumentParser("python -m tests.live.run", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--server", choices=["ollama", "llama.cpp"], help="Only this one.")
    given = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the server is stopped too
    results = []
    for claim, holds in checks(given.server, given.seed):
        print(f"{'ok' if holds else 'FAILED':7}{claim}", flush=True)
        results.append(bool(holds))
    print(f"{sum(results)} passed, {results.count(False)} failed")
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
