import pytest

from tests.opening_help import EAST, WEST, flags, opening, value

SUPPORT = {
    "germany": {"support": 8},
    "italy": {"support": 3},
    "britain": {"support": 6},
    "france": {"support": 7},
}
OIL = {
    1935: "0(2) 0(2) 0(3) 0(3)",
    1936: "0(4) 0(4) 1(0) 1(0)",
    1937: "1(1) 1(1) 1(2) 1(2)",
    1938: "1(3) 1(3) 1(4) 1(4)",
    1939: "2(0) 2(0) 2(1) 2(1)",
    1940: "2(2) 2(2) 2(3) 2(3)",
}


def level(power, made, last_turn="Winter 1938", colonies=None, **keys):
    """The figure for a neutral power with no tile points."""
    own = {"mobilizations": made, "tile_points": 0} | ({} if colonies is None else {"colony_brps": colonies})
    at_war = ["Italy", "Russia"] if power not in ("Italy", "Russia") else WEST
    keys = {"last_turn": last_turn, "at_war": at_war, "aggressions": [], power.lower(): own} | keys
    return opening(**keys)[f"powers.{power}.brp_level"]


@pytest.mark.parametrize(
    ("power", "made", "base"), [("Germany", 9, 90), ("Italy", 4, 40), ("Britain", 5, 90), ("Russia", 7, 70)]
)
def test_a_factory_is_ten_brps_of_base_and_britain_adds_forty(power, made, base):
    assert value(f"powers.{power}.brp_base", **{power.lower(): {"mobilizations": made}}) == base


@pytest.mark.parametrize(
    ("keys", "base"),
    [
        ({"aggressions": ["Danzig Corridor"]}, 105),
        ({"aggressions": ["Poland"], "poland": "satellite"}, 105),
        ({"aggressions": [], "war_over": "Danzig Corridor"}, 100),
    ],
)
def test_the_corridor_adds_to_the_base_only_if_taken_peacefully(keys, base):
    assert value("powers.Germany.brp_base", germany={"mobilizations": 10}, **keys) == base


@pytest.mark.parametrize(("points", "brps"), [(0, 0), (4, 12), (10, 30), (11, 30)])
def test_up_to_ten_tile_points_are_worth_three_brps_each(points, brps):
    assert value("powers.France.tile_brps", france={"tile_points": points}) == brps


@pytest.mark.parametrize(
    ("at_war", "expected"),
    [
        # The example of GS 5.45 prints -9 for Italy, but 3 - 6.5 rounds to -4.
        ([*WEST, "Italy"], [6, -12, 3, 6]),
        (WEST, [6, 0, -6, -3]),
    ],
)
def test_the_support_example(at_war, expected):
    result = opening(at_war=at_war, **SUPPORT)
    assert [result[f"powers.{power.title()}.support_brps"].value for power in SUPPORT] == expected


def test_support_is_worth_at_most_fifteen_brps():
    result = opening(at_war=EAST, germany={"support": 9}, russia={"support": 1})
    assert [result[f"powers.{power}.support_brps"].value for power in EAST] == [15, -15]


def test_support_needs_every_enemys_level():
    result = opening(at_war=WEST, germany={"support": 8}, britain={"support": 6})
    assert result["powers.Germany.support_brps"].needs == ("france.support",)
    assert result["powers.Britain.support_brps"].value == -6


@pytest.mark.parametrize(
    ("last_turn", "brps"), [("Winter 1938", 115), ("Spring 1939", 86), ("Summer 1939", 57), ("Fall 1939", 28)]
)
def test_the_sum_is_prorated_and_rounded_down_once(last_turn, brps):
    assert level("Germany", 11, last_turn, pact_level=31).value == brps


def test_tile_points_and_support_are_not_prorated():
    germany = {"mobilizations": 12, "tile_points": 3, "support": 2}
    assert (
        level("Germany", 12, "Fall 1938", at_war=EAST, germany=germany, russia={"support": 4}).value
        == 30 + 9 - 6
    )


@pytest.mark.parametrize(
    ("keys", "extra"),
    [
        ({"aggressions": ["Baltic States"]}, 15),
        ({"aggressions": ["Poland"], "poland": "corridor-only"}, 5),
        ({"aggressions": ["Poland"], "poland": "conquered"}, 5 + 15 + 10),
        ({"aggressions": ["Poland"], "poland": "conquered", "pact_level": 32}, 5 + 15),
        ({"aggressions": ["Poland"], "poland": "satellite", "minors": {"Poland": flags("axis", 3)}}, 5 + 25),
        (
            {
                "minors": {
                    "Poland": flags("axis", 3),
                    "Austria": flags("axis", 4),
                    "Ireland": flags("axis", 3),
                }
            },
            15,
        ),
        ({"minors": {"Austria": flags("axis", 3)}, "aggressions": ["Austria"]}, 0),
        ({"minors": {"Albania": flags("axis", 3, owner="Italy"), "Spain": flags("axis", 2)}}, 0),
        ({"minors": {"Sweden": flags("axis", 3, brps=7)}}, 7),
    ],
)
def test_conquests_and_trade_pacts_add_to_the_level(keys, extra):
    assert level("Germany", 10, **keys).value == 100 + extra


@pytest.mark.parametrize(
    ("power", "last_turn", "brps"),
    [("Britain", "Fall 1939", 100 // 4), ("Britain", "Winter 1939", 140), ("France", "Summer 1940", 70 // 2)],
)
def test_pacific_colonies_count_from_1940(power, last_turn, brps):
    assert level(power, 5, last_turn, colonies=10).value == brps


def test_russias_interest_in_germany_is_part_of_its_level():
    pact = {"pact_level": 44, "pact_territory_brps": 40, "pact_economic_concessions": 2}
    assert level("Russia", 9, "Summer 1939", colonies=0, **pact).value == 50


def test_values_that_the_texts_lack_are_asked_for():
    assert level("France", 5).needs == ("france.colony_brps",)
    assert level("Germany", 9, minors={"Sweden": flags("axis", 3)}).needs == ("minors.Sweden.brps",)
    assert level("Italy", 5, colonies=4, aggressions=["Albania"]).needs == ("conquest_brps.Albania",)
    assert level("Italy", 5, colonies=4, aggressions=["Albania"], conquest_brps={"Albania": 3}).value == 57


@pytest.mark.parametrize("year", OIL)
def test_the_oil_table(year):
    results = [opening(last_turn=f"{season} {year}") for season in ("Spring", "Summer", "Fall", "Winter")]
    assert (
        " ".join(f"{each['oil.plants'].value}({each['oil.credits'].value})" for each in results) == OIL[year]
    )


def test_oil_is_not_guessed_beyond_the_table():
    result = opening(last_turn="Spring 1941")
    assert result["oil.plants"].value is None
    assert "oil.plants" in [each.rule for each in result.report.not_checked]


def test_without_a_pact_the_axis_track_oil_at_once():
    assert [value("oil.tracked_from_start", pact_level=pact) for pact in (None, 30)] == [True, False]


@pytest.mark.parametrize(
    ("keys", "brps"),
    [
        ({"preemptive": "Germany", "preemptive_against": ["Russia"], "war_over": "Albania"}, [0, 3, 0, -3]),
        ({"preemptive": "Russia", "war_over": "Albania"}, [0, 3, 0, -3]),
        ({"wars": {"Germany": ["Russia"], "Italy": ["Britain"]}}, [0, 3, 0, -3]),
        ({}, [6, -3, 6, -9]),
    ],
)
def test_support_is_compared_with_the_powers_fought(keys, brps):
    support = {"Germany": 8, "Italy": 5, "Russia": 8, "Britain": 4}
    tables = {power.lower(): {"support": level} for power, level in support.items()}
    found = [
        value(f"powers.{power}.support_brps", at_war=list(support), **tables, **keys) for power in support
    ]
    assert found == brps


@pytest.mark.parametrize(
    ("country", "split", "brps"),
    [("Yugoslavia", False, 5), ("Yugoslavia", True, 0), ("Serbia", True, 5), ("Serbia", False, 0)],
)
def test_a_trade_pact_needs_a_country_that_exists(country, split, brps):
    keys = {"last_turn": "Winter 1938", "at_war": ["Italy", "France"], "aggressions": []}
    minors, germany = {country: flags("axis", 3, brps=5)}, {"mobilizations": 10, "tile_points": 0}
    level = value("powers.Germany.brp_level", **keys, germany=germany, minors=minors, yugoslavia_split=split)
    assert level == 100 + brps
