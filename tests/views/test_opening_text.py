from setup_solver.files.scenarios import load_scenario
from setup_solver.transition.opening import work_out_opening
from setup_solver.views.opening_text import opening_text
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
