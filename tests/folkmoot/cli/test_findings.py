import csv
import json
import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest

import folkmoot
from analysis.metrics.count import TABLES
from ledgers.runfile.writer import RunWriter
from tests.analysis.chronicle import Chronicle
from tests.analysis.importers.hamlet import download

PLACE = "=1+1<script>風の丘 바람\x1b"


@pytest.fixture
def gossip(cli):
    log = Chronicle("r")
    for who, name in [("v1", "さくら"), ("v2", "@수미"), ("v3", "Cy"), ("v4", "Di")]:
        log.arrives(who, name)
    log.says("v1", "v2", "v4", words=PLACE, place_name=PLACE)
    log.t = 90
    log.says("v2", "v3", "v1", words=PLACE, place_name=PLACE)
    return log.ends()


def read_csv(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_hearsay_draws_one_items_tree(cli, gossip):
    status, out, _ = cli("hearsay", gossip, "--item", "風の丘")
    assert (status, "\x1b" in out) == (0, False)
    assert out.splitlines()[-4:] == [
        "さくら  0s, said it",
        "├─ @수미  0s, 1 hop",
        "│  └─ Cy  1m30s, 2 hops",
        "└─ Di  0s, 1 hop",
    ]
    assert "1 item; 1 passed on, in 4 tellings" in cli("hearsay", gossip).out
    assert json.loads(cli("hearsay", gossip, "--json").out) == folkmoot.open_run(gossip).hearsay()


def test_words_stay_text_in_every_file(cli, gossip):
    for out in ("g.graphml", "g.csv", "g.svg"):
        assert cli("hearsay", gossip, "--item", "바람", "--out", out).status == 0
    assert cli("stats", gossip, "--table", "speech", "--out", "speech.csv").status == 0
    trees, tellings = nx.read_graphml("g.graphml"), nx.read_graphml("g-tellings.graphml")
    assert (trees.number_of_edges(), tellings.number_of_edges(), tellings.nodes["v2"]["label"]) == (3, 4, "@수미")
    assert set(dict(trees.nodes(data="item")).values()) == {PLACE.replace("\x1b", "\ufffd")}
    assert [row["teller_name"] for row in read_csv("g.csv")] == ["", "さくら", "さくら", "'@수미"]
    assert [row["item"] for row in read_csv("g-tellings.csv")] == ["'" + PLACE] * 4
    assert [row["words"] for row in read_csv("speech.csv")] == ["'" + PLACE] * 2
    assert "<script>風の丘 바람" in "".join(ElementTree.parse("g.svg").getroot().itertext())


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("hearsay --out g.png", ".svg"),
        ("hearsay --out g.svg", "--item"),
        ("hearsay --out g.csv", "g-tellings.csv already exists"),
        ("stats --table kilings", 'Did you mean "killings"'),
        ("stats --table all --out t.csv", "one table"),
        ("stats --table speech --out g-tellings.csv", "already exists"),
    ],
)
def test_a_bad_request_is_refused_in_a_line_and_writes_nothing(cli, gossip, words, why):
    Path("g-tellings.csv").write_text("mine")
    status, out, err = cli(*words.split(), gossip)
    assert (status, out, len(err.splitlines()), why in err) == (2, "", 1, True)
    assert {path.name for path in Path().iterdir()} == {"r", "g-tellings.csv"}
    assert Path("g-tellings.csv").read_text() == "mine"


def test_stats_gives_every_table_as_text_and_as_json(cli, hamlet):
    assert json.loads(cli("stats", hamlet, "--table", "all", "--json").out) == folkmoot.open_run(hamlet).tables()
    assert re.findall(r"^Table (\w+)", cli("stats", hamlet, "--table", "all").out, re.MULTILINE) == list(TABLES)
    assert "Table traits (exploratory)" in cli("stats", hamlet).out


@pytest.mark.parametrize("words", ["hearsay", "hearsay --out g.graphml", "stats --table all"])
def test_a_run_that_has_logged_nothing_yet_has_no_findings(cli, hamlet, words):
    with RunWriter.create("r", folkmoot.open_run(hamlet).settings):
        assert cli(*words.split(), "r").status == 0


def test_an_imported_run_is_read_like_any_other_and_carries_its_credit(cli):
    assert "Monocola" in cli("import", "will", download(Path("study")), "--out", "r").out
    for command in ("stats", "hearsay", "status"):
        status, out, _ = cli(command, "r")
        assert (status, "CC-BY-4.0" in out) == (0, True)
    assert cli("stats", "r", "--table", "options", "--out", "o.csv").status == 2
    assert cli("import", "wil", "study", "--out", "other").status == 2


def test_the_example_tells_of_a_run(gossip, capsys):
    example = runpy.run_path(str(Path(__file__).parents[3] / "examples" / "findings.py"))
    example["tell_of"](folkmoot.open_run(gossip))
    assert "went furthest: さくら > @수미 > Cy" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("preset", "own"),
    [
        pytest.param("werewolf", "werewolf_days", marks=pytest.mark.werewolf),
        ("tokens", "turns"),
        ("sally-anne", "true_belief"),
    ],
)
def test_a_game_has_no_figures_of_a_village(cli, preset, own):
    run = folkmoot.run(preset, out="r")
    figures, text = run.stats(), cli("stats", run.folder).out
    for key in ("killings", "births", "houses", "decisions", "place_names", "agreements_made", "revenge_killings"):
        assert (key, figures[key], key in text) == (key, None, False)
    assert (figures[own] > 0, own in text, "villager-hour" in text) == (True, True, False)
    assert list(run.tables("options", "killings", "hearsay_items", "epitaphs").values()) == [None] * 4
    assert {(row["killings"], row["utterances"] is None) for row in run.table("people")} == {(None, False)}
    assert [(each["slot"], each["items"]) for each in run.hearsay()["totals"].values()] == [(False, 0)] * 5


def test_a_village_has_no_tables_of_a_game_or_of_probes_never_put(hamlet):
    assert list(folkmoot.open_run(hamlet).tables("sally_anne", "probes").values()) == [None] * 2
