"""The Indian National Army (AWAW 72.92 to 72.95)."""

from functools import partial

from tests.rules.cases import Case, each_case, over, several, turn_end

at_war = partial(turn_end, britain_japan_war=True, turn=30, japanese_indian_objectives=4)
after_storm = partial(Case, storm_over_asia=True)

_INA = "Indian National Army; {}: {} x 1-2 infantry".format
_ARMY = "Indian National Army; Burma: {}".format
_BY_STEPS = {0: 0, 5: 0, 6: 1, 8: 1, 9: 2, 11: 2, 12: 3, 18: 3}
_RULES = ["ina-size", "ina-size-one-result", "ina-size-nine-steps", "ina-size-two-results"]


def _sizes(steps, added):
    """With one city held: a 1-2, a 2-2, and what research adds."""
    rule, rate = _RULES[added], 2 if steps >= 12 else 1
    case = partial(at_war, storm_over_asia=True, indian_subversion_steps=steps)
    one_city = partial(case, japanese_indian_objectives=1)
    small, large = 1 + added, 1 + added // 2
    yield one_city(_ARMY(f"{small} x 1-2, 2-2"))
    yield one_city(_ARMY(f"{small + 1} x 1-2"), over(rule, small + 1, small))
    yield one_city(_ARMY(f"{large} x 2-2"))
    yield one_city(_ARMY(f"{large + 1} x 2-2"), several(rule) if added == 2 else over(rule, large + 1, large))
    if added > 1:
        yield one_city(_ARMY(f"{added} x 1-2, 2 x 2-2"), over(rule, added + 4, added + 3))
    yield one_city(_ARMY(f"{small + 3} x 1-2"), several(rule) if added > 1 else over(rule, small + 3, small))
    yield case(_INA("Burma", added + rate), turn=1)
    yield case(_INA("Burma", added + rate + 1), over(rule, added + rate + 1, added + rate), turn=1)


CASES = {
    "at setup": [
        *(
            after_storm(_INA("Korea", n), indian_subversion_steps=steps)
            for steps, n in _BY_STEPS.items()
            if n
        ),
        *(
            after_storm(_INA("Korea", n + 1), over("ina-at-start", n + 1, n), indian_subversion_steps=steps)
            for steps, n in _BY_STEPS.items()
        ),
    ],
    "where it may stand": [
        turn_end(_INA("Korea", 1), storm_over_asia=True, indian_subversion_steps=6),
        turn_end(
            _INA("Thailand", 1), over("ina-before-war", 1, 0), storm_over_asia=True, indian_subversion_steps=6
        ),
        turn_end(
            _INA("Thailand", 1),
            over("ina-in-burma-or-india", 1, 0),
            over("ina-size", 1, 0),
            storm_over_asia=True,
            indian_subversion_steps=5,
        ),
        turn_end(
            _INA("Burma", 1), over("ina-before-war", 1, 0), storm_over_asia=True, indian_subversion_steps=6
        ),
        at_war(f"{_INA('Burma', 2)}; Ceylon: 2-2 infantry"),
        at_war(
            _INA("Thailand", 1),
            over("ina-in-burma-or-india", 1, 0),
            storm_over_asia=True,
            indian_subversion_steps=6,
        ),
    ],
    "size": [case for steps, added in _BY_STEPS.items() for case in _sizes(steps, added)],
    "the cities that Japan has held": [
        turn_end(_INA("Burma", 1), over("ina-size", 1, 0), turn=9),
        turn_end(_INA("Burma", 1), over("ina-size", 1, 0, "undecided"), britain_japan_war=True),
        turn_end(_ARMY("5 x 2-2"), over("ina-size", 5, 4), britain_japan_war=True, turn=30),
        at_war(_ARMY("4 x 2-2, 4 x 1-2")),
    ],
    "building starts with the war": [
        at_war(_ARMY("2-2"), allied_turns_since_japan_war=1),
        at_war(_ARMY("2-2, 1-2"), over("ina-size", 3, 2), allied_turns_since_japan_war=1),
    ],
    "two factors from research make one 2-2": [
        at_war(
            _ARMY("4 x 2-2"),
            over("ina-size-nine-steps", 4, 3),
            storm_over_asia=True,
            indian_subversion_steps=9,
            japanese_indian_objectives=2,
        ),
    ],
    "other units": [
        at_war(_ARMY("3-2 infantry"), over("ina-kinds", 1, 0)),
        at_war(_ARMY("2 partisans")),
        at_war(_ARMY("3 partisans"), over("ina-partisans", 3, 2)),
        at_war(_ARMY("2 partisans"), over("ina-partisans", 2, 1), turn=1),
        at_war(
            _ARMY("2 partisans; Japan; India: partisan"),
            over("ina-partisans", 3, 2),
            disable="partisans-of-other-powers",
            russia_japan_war=True,
        ),
    ],
}


@each_case(CASES)
def test_indian_national_army(case):
    case.check()
