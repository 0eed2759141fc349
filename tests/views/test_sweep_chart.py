import pytest
from matplotlib.figure import Figure

from setup_solver.analysis.sweep.variant import Variant
from setup_solver.views.sweep.chart import draw_sweep


def drawn(*variants):
    figure = Figure()
    outcomes = [(facts, {"feasible": legal, "figures": {"size": 1}}) for facts, legal in variants]
    draw_sweep(figure, [Variant.of(*each) for each in outcomes], ["size"])
    return figure.axes


def test_numbers_are_to_scale_and_in_order():
    [axes] = drawn(*(({"min": number}, True) for number in (7, 0, 3, 6)))
    assert list(axes.lines[0].get_xdata()) == sorted(axes.get_xticks()) == [0, 3, 6, 7]


@pytest.mark.parametrize(("second", "panels"), [(True, 1), (False, 2)])
def test_verdicts_get_a_panel_only_if_they_differ(second, panels):
    assert len(drawn(({"moment": "setup"}, True), ({"moment": "turn-end"}, second))) == panels


def test_a_linked_key_makes_no_series():
    [axes] = drawn(*(({"active": number, "reserve": 9 - number}, True) for number in range(4)))
    assert len(axes.lines) == 1
