import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from setup_solver.game.data import load_table
from setup_solver.game.errors import InputError
from setup_solver.transition.opening import work_out_opening
from setup_solver.views.transition.opening_text import opening_text
from tests.opening_help import flags, opening
from tests.support import scenario_of

POWER = st.sampled_from(["Germany", "Italy", "Britain", "France", "Russia"])
TARGET = st.sampled_from(list(load_table("opening")["aggression"]))
NUMBERS = dict.fromkeys(("mobilizations", "tile_points", "support", "colony_brps"), st.integers(0, 16))
FLAGS = st.builds(
    flags,
    st.sampled_from(["axis", "allies", "russia"]),
    st.integers(0, 4),
    st.sampled_from(["add", "remove"]),
)
END_STATES = st.fixed_dictionaries(
    {},
    optional={
        "last_turn": st.sampled_from(["Spring 1935", "Winter 1938", "Summer 1940", "Winter 1943"]),
        "at_war": st.lists(POWER),
        "preemptive": POWER,
        "aggressions": st.lists(TARGET, max_size=5),
        "war_over": TARGET,
        "unfinished": st.dictionaries(
            st.sampled_from(["Ethiopia", "Albania", "Greece"]), st.integers(0, 5), max_size=1
        ),
        "minors": st.dictionaries(
            st.sampled_from(["Poland", "Ireland", "Albania", "Croatia", "Finland"]), FLAGS
        ),
        **dict.fromkeys(("aggression_index", "pact_level", "purges"), st.integers(0, 50)),
        **dict.fromkeys(("germany", "italy", "russia"), st.fixed_dictionaries({}, optional=NUMBERS)),
    },
)


def test_a_scenario_without_an_end_state_is_told_how_to_add_one():
    with pytest.raises(InputError, match=r"\[gathering_storm\]"):
        work_out_opening(scenario_of())


def test_a_missing_input_is_null_and_named():
    result = opening(last_turn="Spring 1938").to_json()
    assert (result["first_turn"], result["rgt"], result["verdict"]) == ("Summer 1938", None, "legal")
    [gap] = [each for each in result["not_checked"] if each["rule"] == "rgt"]
    assert "gathering_storm.purges" in gap["message"]
    assert result["working"]["rgt"]["cites"] == ["GS 9.32"]


def test_rows_are_tidy():
    rows = {row["key"]: row for row in opening(italy={"tile_points": 2}).rows()}
    assert [rows["powers.Italy.tile_brps"][key] for key in ("subject", "number", "checked")] == [
        "Italy",
        6,
        True,
    ]
    assert [rows["usat"][key] for key in ("subject", "number", "checked")] == [None, None, False]


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(END_STATES)
def test_every_figure_is_given_with_its_rule_or_reported_as_not_checked(keys):
    try:
        result = opening(**keys)
    except InputError as error:
        assert "as completed" in str(error)
        return
    gaps = {each.rule for each in result.report.not_checked}
    assert all(each.cites and (each.value is not None or each.key in gaps) for each in result.figures)
    assert len(json.loads(json.dumps(result.to_json()))["working"]) == len(result.figures)
    assert "None" not in opening_text(result)
