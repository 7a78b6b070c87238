"""A slip in a group of figures or a section of the report is an error, and never a silent zero."""

import pytest

from analysis.metrics.base import MetricGroup, figure
from analysis.report.section import SECTIONS, Section


def see(self, *event):
    pass


@pytest.mark.parametrize("base", [MetricGroup, Section])
@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ({"kinds": ("sayd",), "see": see}, 'Did you mean "said"'),
        ({"kinds": ("said",), "sees": see}, 'Did you mean "see"'),
        ({"kind": ("said",), "see": see}, 'Did you mean "kinds"'),
        ({"kinds": ("said",)}, "both `kinds` and `see`"),
        ({"see": see}, "both `kinds` and `see`"),
    ],
)
def test_a_misspelt_hook_is_refused(base, body, complaint):
    with pytest.raises(TypeError, match=complaint):
        type("Mine", (base,), body)


def test_a_figure_must_rest_on_kinds_that_exist():
    with pytest.raises(TypeError, match='Did you mean "death"'):
        type("Mine", (MetricGroup,), {"deaths": figure(on=("deaht",))(lambda self: 0)})


def test_no_two_sections_share_an_anchor_and_each_named_title_exists():
    sections = list(SECTIONS.values())
    assert len({each.anchor() for each in sections}) == len(sections)
    named = {title for each in sections for title in (each.within, *each.replaces) if title}
    assert named <= {each.title for each in sections}
