import json
from types import SimpleNamespace

import pytest
import yaml

import folkmoot
from analysis.export.episodes import TrainingEpisode, best_episodes, validation_seeds
from analysis.export.samples import is_faithful
from folkmoot import RunPaused, SetupError
from tests.analysis.export.shelf import lines
from tests.stubs import OPENAI


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """Werewolf on three seeds, a fork of the first, and the second again under another model."""
    folder = tmp_path_factory.mktemp("games")
    runs = [folkmoot.run("werewolf", out=folder / f"seed-{seed}", seed=seed) for seed in (1, 2, 3)]
    fork = folkmoot.fork(runs[0], at=30, out=folder / "fork", settings={"model": "random"})
    return [*runs, fork, folkmoot.run("werewolf", out=folder / "other", seed=2, model="random")]


def test_a_sample_is_one_call_as_it_was_sent_and_answered(village, dataset, tmp_path):
    summary = folkmoot.trajectories(dataset, out=tmp_path)
    in_vain = [event["data"]["call"] for event in village.events(kind="superseded")]
    calls = [call for call in village.calls() if call["answer"] and call["call"] not in in_vain]
    samples = lines(tmp_path / "train.jsonl")
    assert len(samples) == len(calls) == summary["samples"]["train"]
    for sample, call in zip(samples, calls, strict=True):
        system, user, assistant = sample["messages"]
        assert (system, user) == (
            {"role": "system", "content": call["system"]},
            {"role": "user", "content": call["prompt"]},
        )
        assert (assistant["role"], json.loads(assistant["content"])) == ("assistant", call["answer"])
        assert (sample["model"], sample["module"], json.loads(sample["schema"])) == (
            "baseline",
            call["call"][1],
            call["schema"],
        )
        assert ((tmp_path / sample["image"]).read_bytes() if sample["image"] else None) == call.get("image")
    assert any(sample["image"] for sample in samples) and "planning" in summary["modules"]
    header = yaml.safe_load((tmp_path / "README.md").read_text(encoding="utf-8").split("---\n")[1])
    assert [feature["name"] for feature in header["dataset_info"]["features"]] == list(samples[0])
    assert header["configs"][0]["data_files"] == [{"split": "train", "path": "train.jsonl"}]
    assert any("share one seed" in note for note in summary["notes"])


@pytest.mark.werewolf
def test_no_seed_episode_or_question_is_in_both_splits_and_no_call_is_there_twice(games, tmp_path):
    summary = folkmoot.trajectories(games, out=tmp_path, top=1, validation=0.34)
    train, validation = lines(tmp_path / "train.jsonl"), lines(tmp_path / "validation.jsonl")
    assert train and validation and summary["left_out"]["repeated"]
    for of in (lambda each: each["seed"], lambda each: each["episode"], lambda each: str(each["messages"][:2])):
        assert not {*map(of, train)} & {*map(of, validation)}
    calls = [(each["seed"], each["model"], each["t"], str(each["messages"])) for each in train + validation]
    assert len(calls) == len(set(calls))


@pytest.mark.werewolf
def test_by_default_only_winners_teach_and_each_sample_names_its_model(games, cli, tmp_path):
    status, out, _ = cli("trajectories", *(run.folder for run in games), "--out", "out", "--validation", "0", "--json")
    samples = lines(tmp_path / "out" / "train.jsonl")
    scores = {
        f"{run.folder.name}#{event['actor']}": event["data"]["score"]
        for run in games
        for event in run.events(kind="scored")
    }
    assert status == 0 and json.loads(out)["episodes_kept"] == sum(scores.values())
    assert {(sample["score"], scores[sample["episode"]]) for sample in samples} == {(1, 1)}
    forked = {(sample["t"] > 30, sample["model"]) for sample in samples if sample["episode"].startswith("fork")}
    assert (True, "random") in forked <= {(False, "baseline"), (True, "random")}


@pytest.mark.werewolf
def test_a_teacher_and_modules_can_be_chosen(games, tmp_path):
    summary = folkmoot.trajectories(games[3:], out=tmp_path, top=1, teacher="random", modules="ww_vote")
    assert (list(summary["models"]), list(summary["modules"])) == (["random"], ["ww_vote"])


@pytest.mark.parametrize(
    ("scores", "top", "least", "kept"),
    [
        ([0.1, 0.9, 0.5, 0.7], 0.5, None, [0.9, 0.7]),
        ([0.1, 0.9, 0.5, 0.7], 0.01, None, [0.9]),
        ([0.1, 0.9, 0.5, 0.7], 1, 0.5, [0.9, 0.5, 0.7]),
        ([1, 1, 1, 0, 0], 0.5, None, [1, 1, 1]),
        ([1, 0.2, 0.2, 0.2], 0.5, None, [1]),
        ([0, 0, None], 0.5, None, []),
        ([None, None], 0.5, None, [None, None]),
        ([None, None], 0.5, 0, []),
    ],
)
def test_the_best_episodes_are_kept_with_their_equals(scores, top, least, kept):
    episodes = [
        TrainingEpisode(SimpleNamespace(scenario="a", has_final_scores=True), "v001", score) for score in scores
    ]
    unfinished = TrainingEpisode(SimpleNamespace(scenario="a", has_final_scores=False), "v001", 1.0)
    assert [each.score for each in best_episodes([*episodes, unfinished], top, least)] == kept


def test_each_scenario_is_ranked_on_its_own():
    marks = [("easy", 0.9), ("easy", 0.8), ("hard", 0.2), ("hard", 0.1)]
    episodes = [
        TrainingEpisode(SimpleNamespace(scenario=name, has_final_scores=True), "v001", score) for name, score in marks
    ]
    assert [each.score for each in best_episodes(episodes, 0.5, None)] == [0.9, 0.2]


def test_validation_takes_its_share_of_seeds_but_never_none_or_all():
    sizes = [
        len(validation_seeds(range(seeds), share)) for seeds, share in ((50, 0.1), (2, 0.1), (2, 0.9), (1, 0.5), (9, 0))
    ]
    assert sizes == [5, 1, 1, 0, 0]


def test_a_paraphrase_must_keep_names_and_numbers():
    original = "You are Ada. Out of 5: calm 3."
    wordings = ["Ada, your calm is 3 of 5.", "Your calm is 3 of 5.", "Ada, your calm is 4 of 5.", original, " "]
    assert [is_faithful(each, original, ["Ada"]) for each in wordings] == [True, False, False, False, False]


@pytest.mark.werewolf
def test_paraphrases_pause_at_the_budget_and_go_on_without_paying_twice(games, stub, tmp_path):
    def reword(asked, _):
        instructions, _, rest = asked.prompt.partition("Instructions:\n")[2].partition("\n\nparaphrase:")
        return {"paraphrase": f"Listen. {instructions}" if "wording 1" in rest else "Be somebody."}

    stub.answer = reword
    given = {"out": tmp_path, "paraphrases": 2, "model": OPENAI, "settings": {"models.cheap.max_output_tokens": 600}}
    with pytest.raises(RunPaused, match="same command"):
        folkmoot.trajectories(games[:2], budget=0.003, **given)
    assert 0 < stub.account()["spent_usd"] <= 0.003 and [path.name for path in tmp_path.iterdir()] == [
        "paraphrases.unfinished"
    ]
    found = folkmoot.trajectories(games[:2], budget=1, **given)["paraphrases"]
    account, train = stub.account(), lines(tmp_path / "train.jsonl")
    assert account["answered_again"] == 0 and found["cost_usd"] == pytest.approx(account["spent_usd"])
    assert found["asked"] == account["attempts"] == 2 * found["kept"] and len(train) == 2 * found["samples"]
    for original, copy in zip(train, train[found["samples"] :], strict=False):
        system, *rest = original["messages"]
        reworded = {"role": "system", "content": f"Listen. {system['content']}"}
        assert copy == original | {"messages": [reworded, *rest], "paraphrased_by": OPENAI}
    assert not any(sample["paraphrased_by"] for sample in lines(tmp_path / "validation.jsonl"))
    assert not (tmp_path / "paraphrases.unfinished").exists()


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"top": 25}, "--top cannot be 25"),
        ({"validation": float("nan")}, "--validation"),
        ({"min_score": 0.5}, "no scores"),
        ({"modules": "dream"}, "no module"),
        ({"teacher": "ollama/x"}, "but these did: baseline"),
        ({"paraphrases": 1}, "cannot reword"),
        ({"model": "baseline"}, "--teacher"),
    ],
)
def test_a_bad_choice_is_refused_and_leaves_nothing(village, tmp_path, given, says):
    with pytest.raises(SetupError, match=says):
        folkmoot.trajectories(village, out=tmp_path / "out", **given)
    assert not (tmp_path / "out").exists()
