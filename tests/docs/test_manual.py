"""The manual says only what is so."""

import re
import shlex

import pytest

from tests.docs.pages import COMMANDS, DOCS, up_to_date
from world_configs.loading import load_settings

ROOT = DOCS.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@every_page
@pytest.mark.werewolf
def test_generated_parts_are_current(page):
    text = page.read_text(encoding="utf-8")
    assert text == up_to_date(text), "run `make docs`"


@every_page
@pytest.mark.werewolf
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@every_page
def test_links_to_headings_find_them(page):
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text(encoding="utf-8"))
    assert [(file, name) for file, name in links if name not in anchors(page.parent / file if file else page)] == []


@pytest.mark.werewolf
def test_the_places_that_the_architecture_names_exist():
    text = (DOCS / "architecture.md").read_text(encoding="utf-8")
    paths = re.findall(r"`((?:folkmoot|brain|body_bridge|analysis|world_configs|ledgers)/[a-z_/.]*)", text)
    assert paths and [path for path in paths if not (ROOT / path).exists()] == []


@every_page
def test_the_commands_shown_have_the_options_shown(page):
    shell = "\n".join(blocks(page, "(?:sh|bash|console)")).replace("\\\n", " ")
    unknown = []
    for line in re.findall(r"(?:^|[ /\\])folkmoot (\w[^|>\n]*)", shell, re.MULTILINE):
        name, *words = shlex.split(line, comments=True)
        known = {flag for each in COMMANDS[name].params for flag in each.opts}
        unknown += [f"{name} {word}" for word in words if word.startswith("--") and word not in known]
    assert unknown == []


def test_the_pages_can_be_followed_in_one_folder():
    code = "\n".join(block for page in PAGES for block in blocks(page, "(?:sh|python)"))
    written = re.findall(r'(?:--out |\bout=")([^\s"]+)', code)
    assert [name for name in written if written.count(name) > 1] == []
    assert re.findall(r"\b(?:RUN|DIR)\b", code) == []


def test_the_example_settings_file_loads(tmp_path):
    (tmp_path / "hamlet.toml").write_text(blocks(DOCS / "reference/settings.md", "toml")[0], encoding="utf-8")
    settings = load_settings(tmp_path / "hamlet.toml")
    assert (settings.duration, settings.people[0].name, settings.talk.news_slot) == (5400, "さくら", True)


def test_the_index_leads_to_every_page():
    index = (DOCS / "README.md").read_text(encoding="utf-8")
    pages = [page.relative_to(DOCS).as_posix() for page in DOCS.rglob("*.md") if page.name != "README.md"]
    assert [page for page in pages if f"]({page})" not in index] == []
