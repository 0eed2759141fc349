"""GS 4.73E, where the end state does not say what the excess purges added."""

import pytest

from setup_solver import pool
from tests.opening_help import end_state_text
from tests.pool_helpers import full, without_units
from tests.support import scenario_of

RUSSIA = {"infantry": (8, 0), "armor": (8, 0), "air": (10, 1)}


def report(table, purges, at_start, allowable):
    claim = f"""[forces.russia]
at_start = "8 x 3-5 armor, {6 + at_start} x 3-3 infantry, 14 x 2-3 infantry, 20 x 1-3 infantry, 20 AAF"
allowable = "1 AAF, airborne{", 3-3 infantry" * allowable}"
"""
    return pool(scenario_of(end_state_text(purges=purges, russia=table) + claim)).report


@pytest.mark.parametrize("table", [full("Russia", **RUSSIA), without_units("Russia")])
@pytest.mark.parametrize(
    ("purges", "at_start", "allowable", "verdict"),
    [
        (35, 0, 0, "legal"),
        (35, 0, 3, "legal"),
        (35, 0, 4, "illegal"),
        (35, 1, 0, "illegal"),
        (30, 0, 1, "illegal"),
    ],
)
def test_up_to_three_unbuilt_units_are_free_after_excess_purges(table, purges, at_start, allowable, verdict):
    found = report(table, purges, at_start, allowable)
    assert found.verdict == verdict
    assert any("purge_infantry" in each.message for each in found.not_checked) == (purges > 30)


def test_the_key_settles_it():
    assert report(without_units("Russia", purge_infantry=0), 35, 0, 1).verdict == "illegal"
