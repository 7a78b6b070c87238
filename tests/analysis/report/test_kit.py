"""Plots put each mark where its value says, and text stays text in all of them."""

import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.report import plots, wording
from analysis.report.markup import showable
from analysis.report.pages import render, save
from analysis.report.plots import Curve, Dot, Strip, TreeNode
from analysis.report.plots.maps import MapWindow, Spot, atlas
from analysis.report.plots.scales import Scale
from ledgers.errors import SetupError
from tests.analysis.report.page import Page

values = st.one_of(st.none(), st.floats(-1e12, 1e12), st.sampled_from([float("nan"), float("inf")]))
units = st.sampled_from(["number", "count", "percent", "time"])


def every_plot(label, numbers, unit="number"):
    known = [each for each in numbers if each is not None]
    return [
        plots.lines([Curve(label, list(enumerate(numbers)))] * 2, y=unit, marks=[(1, label)], x_label=label),
        plots.bars({f"{label}{index}": each for index, each in enumerate(numbers)}, unit=unit),
        plots.dots([Dot(label, each, each, each, label, each) for each in numbers], unit=unit),
        plots.strip([Strip(label, known, aside=label)], unit=unit),
        plots.radar([label] * len(numbers), {label: numbers}),
        plots.tree([TreeNode(index, index - 1, label, label) for index in range(len(numbers))]),
    ]


@given(st.lists(values, max_size=5), units)
def test_any_numbers_give_a_drawing_with_every_mark_inside(numbers, unit):
    for plot in every_plot("a", numbers, unit):
        page = Page(plot)
        assert not re.search(r'="-?(nan|inf)', plot)
        shares = [float(at[:-1]) for _, each in page.elements for at in each.values() if at and at.endswith("%")]
        assert all(-0.01 <= share <= 100.01 for share in shares)


@given(st.text(max_size=8) | st.sampled_from(['"><script>', "</svg><img src=x>", "]]>&amp;", "\x00\ud800"]))
def test_no_label_changes_the_elements_of_a_plot(label):
    def tags(text):
        trees = (ElementTree.fromstring(showable(plot)) for plot in every_plot(text, [1, 2, 3]))
        return [element.tag for tree in trees for element in tree.iter() if element.tag != "title"]

    assert tags(f"a{label}") == tags("a")


@given(st.lists(st.floats(-1e9, 1e9), min_size=1, max_size=4), units)
def test_a_scale_has_a_few_ticks_that_all_read_differently(numbers, unit):
    words = [words for _, words in Scale.over([0, *numbers], unit).ticks()]
    assert 1 <= len(set(words)) == len(words) <= 8


def test_marks_stand_at_their_values():
    dots = Page(plots.dots([Dot("a", 0.25, 0.1, 0.5, reference=0.75)], unit="percent", covers=(0, 1)))
    assert [each["cx"] for each in dots.all("circle")] == ["25.00%"]
    assert [(each["x1"], each["x2"]) for each in dots.all("line", "stroke c0")] == [("10.00%", "50.00%")]
    assert [each["x1"] for each in dots.all("line", "stroke c6")] == ["75.00%"]
    bars = Page(plots.bars({"up": 3, "down": -1, "unknown": None})).all("rect")
    assert [(each["x"], each["width"]) for each in bars] == [("25.00%", "75.00%"), ("0.00%", "25.00%")]
    (line,) = Page(plots.lines([Curve("a", [(0, 0), (30, 4), (45, None), (60, 2)])], steps=True)).all("path")
    assert line["d"] == "M0 1000H500V0M1000 500"


def test_north_is_up_on_a_map():
    spots = [Spot(109, 19, "house", "north-east"), Spot(500, 19, "grave", "off the map")]
    page = Page(atlas(MapWindow(10, 10, 100, 100), None, spots, {}, 64, {}))
    assert {"x": "99.50%", "y": "9.50%"} in page.all("svg")
    assert "grave" not in page["top"]


def test_a_tree_file_gives_each_hop_a_column_and_keeps_every_script():
    twigs = [TreeNode(1, None, "さくら"), TreeNode(2, 1, "민준"), TreeNode(3, 2, "<b>"), TreeNode(4, 1, "Zoë")]
    texts = ElementTree.fromstring(plots.tree_file(twigs, "東の森")).iter("{http://www.w3.org/2000/svg}text")
    at = {text.text: (float(text.get("x")), float(text.get("y"))) for text in texts}
    assert at["さくら"][0] < at["민준"][0] == at["Zoë"][0] < at["<b>"][0]
    assert at["さくら"][1] == at["민준"][1] < at["Zoë"][1]
    assert "東の森" in at


@pytest.mark.parametrize(
    ("words", "value", "shown"),
    [
        (wording.number, 0.012345, "0.0123"),
        (wording.number, 12345.6, "12,346"),
        (wording.number, None, "–"),
        (wording.percent, 0.00004, "<0.1%"),
        (wording.percent, 0.9996, ">99.9%"),
        (wording.percent, 1, "100%"),
        (wording.moment, 3628, "1:00:28"),
        (wording.dollars, 0.0042, "$0.00420"),
    ],
)
def test_rounding_never_makes_something_of_nothing_or_nothing_of_something(words, value, shown):
    assert words(value) == shown


def test_a_listing_says_how_much_it_leaves_out_and_drops_unknown_columns(tmp_path):
    template = tmp_path / "listing.html"
    template.write_text('{% import "macros.html" as m %}{{ m.listing(rows, {"N": "n", "X": "x"}, fold=2, most=9) }}')
    page = Page(render(template, rows=[{"n": n * 1000, "x": None} for n in range(20)]))
    assert [row for row in page.rows if row] == [[f"{n * 1000:,}"] for n in range(9)]
    assert "7 more rows, of 20 in all" in page["top"]


def test_saving_refuses_a_taken_name_and_a_place_that_is_no_folder(tmp_path):
    save("mine", tmp_path / "new" / "page.html")
    for path, why in (("page.html", "already exists"), ("page.html/inside.html", "cannot be written")):
        with pytest.raises(SetupError, match=why):
            save("other", tmp_path / "new" / path)
    assert (tmp_path / "new" / "page.html").read_text() == "mine"
