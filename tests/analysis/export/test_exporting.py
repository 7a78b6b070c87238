import csv
import json
from importlib import resources

import frictionless
import jsonschema
import pyarrow.parquet as pq
import pytest
import yaml
from datacite import schema45

import folkmoot
from analysis.export import contents as tables
from analysis.export import dataset as exporting
from analysis.export.publisher import LICENCES, Creator, parse_publisher
from analysis.importers.base import importing
from analysis.importers.source import ImportSource
from analysis.logbook import Logbook
from analysis.metrics.count import FIGURES, TABLES, MetricPass
from folkmoot import SetupError
from ledgers.runfile.reader import RunReader
from tests.analysis.export.shelf import CREATOR, WORDS, contents, lines
from world_configs.loading import load_settings

CFF = json.loads(
    (resources.files("check_jsonschema") / "builtin_schemas/vendor/citation-file-format.json").read_bytes()
)
SOURCE = ImportSource(
    importer="test",
    title="Old <logs>",
    creator="A Lab",
    year=2020,
    licence="MIT",
    url="https://example.org/logs",
    doi="10.1234/logs",
    changes="They were retold.",
    notice="Copyright A Lab",
    kinds=("arrived", "said"),
)


def metadata_of(folder):
    """Each description, once its schema has passed it."""
    citation = yaml.safe_load((folder / "CITATION.cff").read_bytes())
    jsonschema.validate(citation, CFF, format_checker=jsonschema.FormatChecker())
    datacite, zenodo, package = (
        json.loads((folder / name).read_bytes()) for name in ("datacite.json", ".zenodo.json", "datapackage.json")
    )
    schema45.validator.validate(datacite)
    assert frictionless.Package.validate_descriptor(package).valid
    return citation, datacite, zenodo, package


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("imported")
    with importing(folder, SOURCE, load_settings()) as log:
        row = log.keep("old.txt", 1, "all of it", 0.0)
        log.arrive("v001", "さくら", row)
        for words in WORDS:
            log.say("v001", words, row)
    return folder


@pytest.fixture(scope="module")
def credited(imported, tmp_path_factory):
    creators = [CREATOR, "The <b>Example</b> Collective", "山田, 太郎"]
    given = {"title": "村: <i>#1</i>", "doi": "https://doi.org/10.5281/zenodo.1234567", "date": "2027-01-31"}
    return folkmoot.export(imported, out=tmp_path_factory.mktemp("credited"), creators=creators, **given)


def test_frictionless_validates_every_file_and_row(dataset):
    report = frictionless.validate(str(dataset / "datapackage.json"))
    assert report.flatten(["type", "note"]) == [] and report.valid
    rows = {task.name: task.stats.get("rows") for task in report.tasks}
    assert rows["events"] == len(lines(dataset / "events.jsonl")) > 100


def test_the_defaults_pass_the_schemas_and_name_the_model(dataset):
    citation, datacite, zenodo, _ = metadata_of(dataset)
    assert citation["title"] == zenodo["title"] == "Folkmoot run: village, seed 1, played by baseline"
    assert "baseline (a rule-based control)" in citation["abstract"]
    assert zenodo["license"] == datacite["rightsList"][0]["rightsIdentifier"] == "CC-BY-4.0"
    assert "doi" not in datacite and "publication_date" not in zenodo


def test_every_licence_on_offer_is_one_that_a_citation_can_name():
    assert set(LICENCES) <= set(CFF["definitions"]["license-enum"]["enum"])


def test_creators_doi_and_date_reach_each_description(credited):
    citation, datacite, zenodo, package = metadata_of(credited)
    orcid = "https://orcid.org/0000-0002-1825-0097"
    assert citation["authors"] == [
        {"family-names": "Family", "given-names": "Given", "orcid": orcid, "affiliation": "Some Institute"},
        {"name": "The <b>Example</b> Collective"},
        {"family-names": "山田", "given-names": "太郎"},
    ]
    assert zenodo["creators"][0] == {"name": "Family, Given", "orcid": orcid[-19:], "affiliation": "Some Institute"}
    assert (
        datacite["creators"][0]["nameIdentifiers"][0]["nameIdentifier"] == package["contributors"][0]["path"] == orcid
    )
    assert citation["doi"] == datacite["doi"] == "10.5281/zenodo.1234567" and "doi" not in zenodo
    assert (citation["date-released"], datacite["publicationYear"]) == (zenodo["publication_date"], "2027")


def test_an_imported_run_keeps_its_credit_and_licence(credited, imported, tmp_path):
    citation, datacite, zenodo, package = metadata_of(credited)
    assert citation["license"] == "MIT" and citation["references"][0]["authors"] == [{"name": "A Lab"}]
    assert datacite["relatedIdentifiers"][0]["relatedIdentifier"] == zenodo["related_identifiers"][0]["identifier"]
    assert package["sources"] == [{"title": SOURCE.credit, "path": SOURCE.url}]
    licence = (credited / "LICENSE.txt").read_text(encoding="utf-8")
    assert SOURCE.credit in licence and SOURCE.notice in licence and SOURCE.changes in licence
    with pytest.raises(SetupError, match="A Lab's work"):
        folkmoot.export(imported, out=tmp_path / "out", creators=CREATOR, license="cc0")
    assert not (tmp_path / "out").exists()


def test_words_stay_words_in_every_format(credited):
    assert [row["words"] for row in lines(credited / "speech.jsonl")] == WORDS
    assert pq.read_table(credited / "speech.parquet")["words"].to_pylist() == WORDS
    with (credited / "speech.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [row["words"] for row in csv.DictReader(file)]
    assert cells == ["'=1+1", *WORDS[1:4], "''tis", "'-5", WORDS[6], "", "' @x"]
    assert "<logs>" not in metadata_of(credited)[2]["description"]
    assert (credited / "README.md").read_text(encoding="utf-8").startswith(r"# 村: \<i\>\#1\</i\>")
    assert folkmoot.verify(credited)["passed"]


def test_a_second_export_and_an_export_of_the_export_give_the_same_bytes(village, dataset, tmp_path):
    for name, source in (("again", village), ("onward", dataset)):
        assert contents(folkmoot.export(source, out=tmp_path / name, creators=CREATOR, prompts=True)) == contents(
            dataset
        )


def test_each_figure_is_tied_to_its_rule_and_files(village, dataset):
    rows = {row["figure"]: row for row in lines(dataset / "figures.jsonl")}
    assert {key: row["value"] for key, row in rows.items()} == village.stats()
    assert json.loads((dataset / "figures.json").read_bytes()) == village.stats()
    assert "said" in rows["utterances"]["kinds"] and rows["utterances"]["files"] == ["events.jsonl", "folkmoot.json"]
    assert "attempts.jsonl" in rows["cost_usd"]["files"]
    assert all(row["rule"] and all((dataset / name).is_file() for name in row["files"]) for row in rows.values())


def test_the_dictionary_covers_every_column_figure_and_kind(dataset):
    text = (dataset / "DICTIONARY.md").read_text(encoding="utf-8")
    for resource in json.loads((dataset / "datapackage.json").read_bytes())["resources"]:
        for field in resource.get("schema", {}).get("fields", ()):
            assert field["description"] and f"| {field['name']} | {field['type']} |" in text
    assert all(f"`{figure.key}`" in text for figure in FIGURES) and "``" not in text
    assert all(f"### {event['kind']}\n" in text for event in lines(dataset / "events.jsonl"))


def test_a_village_with_every_table_but_those_of_studies_is_flat_and_fits_on_zenodo(village, dataset):
    assert all(path.is_file() for path in dataset.iterdir())
    of_a_village = MetricPass(Logbook(RunReader(village.folder))).has_a_place
    of_probes = [name for name in TABLES if TABLES[name].needs == "probes.every"]
    absent = [name for name in TABLES if of_a_village(TABLES[name]) and not (dataset / f"{name}.csv").exists()]
    absent = [
        name for name in absent if name not in (*of_probes, "interventions", "answers", "coded", "code_agreement")
    ]
    of_an_experiment = 8
    files = len(contents(dataset)) + sum(len(tables.spec_for(TABLES[name]).formats) for name in absent)
    assert files + of_an_experiment <= exporting.ZENODO_FILES
    assert set(tables.LEDGERS) <= set(TABLES) and not {"events", "calls", "attempts", "prompts", "runs"} & set(TABLES)


def test_a_run_is_refused_while_it_is_written_and_marked_if_unfinished(chronicle, tmp_path):
    story = chronicle()
    with pytest.raises(SetupError, match="still running"):
        folkmoot.export(story.writer.folder, out=tmp_path / "out", creators=CREATOR)
    with pytest.warns(RuntimeWarning, match="not finished"):
        folder = folkmoot.export(story.ends(status="paused"), out=tmp_path / "out", creators=CREATOR)
    assert metadata_of(folder)[0]["abstract"].startswith("An unfinished run") and folkmoot.verify(folder)["passed"]


def test_out_never_overwrites_nor_lies_in_a_dataset(village, copy, cli):
    before = contents(copy)
    for out in (copy, copy / "README.md", copy / "inner"):
        status, _, err = cli("export", village.folder, "--out", out, "--creator", "A Lab")
        assert status == 2 and "folder" in err
    assert contents(copy) == before


@pytest.mark.parametrize(
    "given",
    [
        "Family, Given; Some Institute; https://orcid.org/0000-0002-1694-233x",
        " Family,  Given ;ORCID: 0000 0002 1694 233X; Some Institute;",
        "Family, Given；000000021694233X；Some Institute",
    ],
)
def test_a_creator_is_read_as_people_paste_one(given):
    found = parse_publisher([given], None, "cc by-sa 4.0", "doi:10.1234/a.b", None)
    assert found.creators == (Creator("Family, Given", "0000-0002-1694-233X", "Some Institute"),)
    assert (found.licence, found.doi) == ("CC-BY-SA-4.0", "10.1234/a.b")


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ((), "needs a creator"),
        (("--creator", " "), "1 to 300"),
        (("--creator", "A, B; 0000-0002-1825-0098"), "not an ORCID"),
        (("--creator", "A, B; 0000-0002-1825"), "not an ORCID"),
        (("--creator", "A, B 0000-0002-1825-0097"), "not one creator"),
        (("--creator", "A, B; C, D; E, F"), "not one creator"),
        (("--creator", "A", "--license", "GPL"), "CC-BY-4.0"),
        (("--creator", "A", "--doi", "zenodo.123"), "not a DOI"),
        (("--creator", "A", "--date", "01/02/2027"), "not a date"),
    ],
)
def test_bad_metadata_is_refused_before_anything_is_written(village, cli, tmp_path, words, says):
    status, _, err = cli("export", village.folder, "--out", "out", *words)
    assert status == 2 and says in err and not (tmp_path / "out").exists()
