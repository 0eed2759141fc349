import pytest

from tests.opening_help import ending, flags, opening, value

# GS 7.31: 2-3 and 1-3 infantry, armor, AAF, cruisers and destroyers; then the modifier of GS 7.21.
TABLE = {
    "Albania": (0, 2, 0, 0, 0, 0, 2),
    "Austria": (1, 3, 0, 1, 0, 0, 5),
    "Belgium": (1, 3, 0, 1, 0, 0, 0),
    "Bulgaria": (0, 4, 0, 1, 0, 0, 3),
    "Croatia": (0, 4, 0, 0, 0, 0, 3),
    "Czechoslovakia": (3, 3, 1, 2, 0, 0, -2),
    "Denmark": (0, 0, 0, 0, 0, 0, None),
    "Finland": (4, 0, 0, 1, 0, 0, 0),
    "Greece": (1, 6, 0, 1, 1, 2, 0),
    "Hungary": (1, 6, 0, 1, 0, 0, 5),
    "Ireland": (0, 0, 0, 0, 0, 0, 0),
    "Netherlands": (1, 0, 0, 1, 0, 0, None),
    "Norway": (0, 2, 0, 0, 0, 0, 0),
    "Poland": (3, 7, 0, 2, 0, 0, 0),
    "Rumania": (2, 6, 0, 1, 0, 2, 4),
    "Serbia": (1, 4, 0, 1, 0, 0, -3),
    "Spain": (7, 0, 1, 2, 3, 3, 0),
    "Sweden": (5, 0, 0, 1, 1, 2, 0),
    "Turkey": (7, 0, 1, 2, 2, 2, 0),
    "Yugoslavia": (1, 5, 0, 1, 0, 0, 0),
}


def infantry(country, key="forces", **keys):
    units = value(f"minors.{country}.{key}", **{"aggressions": []} | keys)
    return units.get("2-3 infantry", 0), units.get("1-3 infantry", 0)


@pytest.mark.parametrize("country", TABLE)
def test_the_tables_of_forces_and_alignments(country):
    large, small, armor, air, cruisers, destroyers, modifier = TABLE[country]
    found = opening(aggressions=[], yugoslavia_split=country in ("Croatia", "Serbia")).to_json()["minors"][
        country
    ]
    units = {"2-3 infantry": large, "1-3 infantry": small, "2-5 armor": armor, "AAF": air}
    units |= {"CA": 2 * cruisers, "DD": destroyers}
    assert found["forces"] == {unit: count for unit, count in units.items() if count}
    assert found.get("alignment", {}).get("min") == modifier


@pytest.mark.parametrize(
    ("country", "entry", "expected"),
    [
        ("Belgium", flags("axis", 2, "remove"), (1, 3)),
        ("Belgium", flags("allies", 3, "add"), (1, 4)),
        ("Norway", flags("axis", 4, "remove"), (0, 1)),
        ("Bulgaria", flags("axis", 1, "add"), (0, 5)),
        ("Albania", flags("axis", 3, "remove"), (0, 0)),
        ("Greece", flags("axis", 2, "remove"), (1, 5)),
        ("Rumania", flags("russia", 3, "remove"), (1, 5)),
        ("Rumania", flags("axis", 3, ["keep", "add"]), (3, 6)),
        ("Rumania", flags("axis", 4), (2, 6)),
        ("Spain", flags("allies", 1, "remove"), (6, 0)),
        ("Turkey", flags("allies", 4, "add"), (9, 0)),
        ("Ireland", flags("axis", 3, "add"), (0, 2)),
        ("Ireland", flags("allies", 3, "remove"), (0, 0)),
        ("Poland", flags("allies", 3, "remove"), (3, 7)),
    ],
)
def test_flags_add_or_remove_infantry(country, entry, expected):
    assert infantry(country, minors={country: entry}) == expected


@pytest.mark.parametrize(("count", "left"), [(1, "1"), (3, "0")])
def test_allied_flags_remove_irish_partisans(count, left):
    assert value("minors.Ireland.partisans", minors={"Ireland": flags("allies", count, "remove")}) == {
        "Axis": left
    }


@pytest.mark.parametrize(
    ("entry", "chances"),
    [
        (flags("axis", 1), {"4": 4 / 6, "5": 2 / 6}),
        (flags("allies", 2), {"4": 2 / 6, "3": 4 / 6}),
        (flags("axis", 3), {"5": 1}),
        (flags("russia", 4), {"3": 4 / 6, "2": 2 / 6}),
        (flags("axis", 1, roll=2), {"5": 1}),
        (flags("axis", 2, roll=5), {"4": 1}),
        ([flags("allies", 1), flags("russia", 2)], {"4": 2 / 9, "3": 7 / 9}),
    ],
)
def test_a_die_shifts_the_alignment(entry, chances):
    result = opening(minors={"Rumania": entry})
    assert result["minors.Rumania.alignment"].value["chances"] == pytest.approx(chances)
    assert result.report.verdict == "legal"


def test_czechoslovakia_loses_two_units_with_the_sudetenland():
    assert infantry("Czechoslovakia", aggressions=["Sudetenland"]) == (3, 1)
    assert infantry("Czechoslovakia", war_over="Sudetenland") == (3, 3)
    assert infantry("Czechoslovakia", aggressions=["Czechoslovakia"]) == (0, 0)


@pytest.mark.parametrize(
    ("fate", "expected"), [("corridor-only", (3, 5)), ("satellite", (4, 6)), ("conquered", (0, 0))]
)
def test_polands_forces_follow_its_fate(fate, expected):
    assert infantry("Poland", aggressions=["Poland"], poland=fate) == expected


@pytest.mark.parametrize(("others", "armor"), [([], None), (["Czechoslovakia"], 1)])
def test_a_satellite_counts_its_trade_pact_once_and_may_gain_czech_armor(others, armor):
    result = opening(
        aggressions=["Poland", *others], poland="satellite", minors={"Poland": flags("axis", 4, "add")}
    )
    forces, alignment = result["minors.Poland.forces"].value, result["minors.Poland.alignment"].value
    assert (forces["2-3 infantry"], forces["1-3 infantry"], forces.get("2-5 armor")) == (4, 6, armor)
    assert (alignment["min"], alignment["max"]) == (1, 2)


@pytest.mark.parametrize(
    ("turns", "chosen", "unbuilt"),
    [
        (1, None, (0, 2)),
        (3, None, (1, 4)),
        (9, None, (1, 5)),
        (1, {"Yugoslavia": {"2-3 infantry": 1}}, (1, 0)),
    ],
)
def test_an_unfinished_attack_leaves_two_factors_unbuilt_a_turn(turns, chosen, unbuilt):
    assert infantry("Yugoslavia", "unbuilt", unfinished={"Yugoslavia": turns}, unbuilt=chosen) == unbuilt


def test_one_croatian_unit_is_built_each_turn_after_yugoslavia_falls():
    scenario = ending(aggressions=["Yugoslavia"], turns_since_yugoslavia_fell=3)
    assert scenario.nations["Croatia"].listing(scenario.forces["Croatia"].at_start) == "3 x 1-3 infantry"
    assert not ending(aggressions=["Yugoslavia"]).forces["Croatia"].complete


@pytest.mark.parametrize(
    ("keys", "status"),
    [
        ({"aggressions": ["Albania"]}, "held by Italy"),
        ({"aggressions": [], "war_over": "Albania"}, "at war on the Allied side"),
        ({"aggressions": [], "unfinished": {"Albania": 0}}, "at war with Italy"),
        ({"aggressions": []}, "neutral"),
    ],
)
def test_a_targets_standing(keys, status):
    assert value("minors.Albania.status", **keys) == status
