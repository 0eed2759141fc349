from setup_solver.files.scenarios import load_scenario
from setup_solver.transition.opening import work_out_opening
from setup_solver.views.transition.opening_text import opening_text
from tests.opening_help import opening


def test_a_figure_shows_its_value_rule_and_working():
    text = opening_text(opening(britain={"mobilizations": 5}))
    assert (
        "  Britain\n    BRP base: 90  [GS 5.11, GS 5.12]\n        50 (5 military factories) + 40 (the Dom"
        in text
    )


def test_a_figure_that_is_not_checked_names_its_key():
    assert "Cohesion: not checked  [GS 9.21]\n      needs gathering_storm.purges\n" in opening_text(opening())


def test_lines_fit_a_terminal():
    text = opening_text(work_out_opening(load_scenario("eastern-war-1939", ())))
    assert max(map(len, text.splitlines())) <= 100


def test_a_summary_comes_first():
    """Germany's 86 is half of 150 and 10, plus 6 for support; Britain's level needs its colonies."""
    lines = opening_text(work_out_opening(load_scenario("historical-1939"))).split("\n\n")[0].splitlines()
    rows = [line.split() for line in lines]
    assert ["Germany", "150", "86", "8", "3"] in rows
    assert ["Britain", "120", "?", "6", "3"] in rows
