from setup_solver.transition.pool import convert_pools
from setup_solver.views.transition.pool_text import pools_text
from tests.pool_helpers import FULL, forces, full, scenario_of


def text_of(tables, claims=None):
    return pools_text(convert_pools(scenario_of(tables, claims)))


def test_a_pool_shows_its_units_working_and_choices():
    text = text_of(FULL)
    assert "  At Start       3-5 armor, 9 x 2-3 infantry, 3 x 1-3 infantry, 1 AAF\n" in text
    assert "72 = 12 for each of 6 mobilizations (GS 4.66A)" in text
    assert "[gathering_storm.germany.choices]" in text
    assert "armor_3_6 = 0  (may be 0 to 12)" in text
    assert max(map(len, text.splitlines())) <= 100


def test_a_refused_claim_shows_the_nearest_pool():
    text = text_of({"France": full("France")}, {"France": forces("France", "4 x 3-5 armor")})
    assert "France (as claimed)\n  At Start       4 x 3-5 armor\n" in text
    assert "  The nearest legal pool:\n    At Start     3-5 armor, 9 x 2-3 infantry" in text
    assert "Russia (forces not given)" in text
