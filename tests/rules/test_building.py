"""The Australian rate of building (AWAW 71.12, 71.152A), against every way to spend each turn."""

from itertools import product

import pytest

from tests.support import report_on, scenario_of, setup_of

SIZES = (1, 2, 3)


def armies(at_start, joins, production_from, rate, turns):
    """Each army, as counts of 1-2, 2-2 and 3-2 units, that can be on the board after so many turns."""
    pool, reached = at_start, {at_start}
    for turn in range(1, turns + 1):
        pool = tuple(map(sum, zip(pool, joins.get(turn, (0, 0, 0)), strict=True)))
        produced = [(3, 0, 0), (1, 1, 0)] if turn >= production_from else [(0, 0, 0)]
        builds = [each for each in product(range(4), repeat=3) if factors(each) <= rate]
        grown = (tuple(map(sum, zip(army, built, strict=True))) for army in reached for built in builds)
        reached = {
            army
            for army in grown
            if any(
                all(n <= held + more for n, held, more in zip(army, pool, extra, strict=True))
                for extra in produced
            )
        }
    return reached


def factors(army):
    return sum(size * count for size, count in zip(SIZES, army, strict=True))


@pytest.mark.parametrize(("turn", "since"), [(1, 1), (2, 1), (4, 2), (5, 1), (5, 4), (6, 1), (6, 2), (7, 3)])
@pytest.mark.parametrize(
    ("steps", "at_start", "allowable", "rate"),
    [(0, (2, 1, 0), (0, 0, 0), 2), (6, (3, 1, 0), (0, 0, 0), 3), (12, (3, 1, 0), (0, 1, 1), 3)],
)
def test_an_army_passes_just_if_it_can_have_been_built(steps, at_start, allowable, rate, turn, since):
    scenario = scenario_of(
        "",
        *("moment=turn-end", f"turn={turn}", "storm_over_asia=true", f"australian_army_steps={steps}"),
        *("britain_japan_war=true", f"allied_turns_since_japan_war={since}"),
    )
    whole = armies(at_start, {1: allowable, 5: (1, 2, 0)}, turn - since + 1, rate, turn)
    for army in product(range(9), range(6), range(2)):
        units = ", ".join(
            f"{count} x {size}-2 infantry" for size, count in zip(SIZES, army, strict=True) if count
        )
        report = report_on(setup_of(f"Australia\nAustralia box: CA2, {units}", scenario), scenario)
        # A sheet may lack units that were lost.
        possible = any(all(map(int.__le__, army, each)) for each in whole)
        assert (report.verdict == "legal") == possible, army
