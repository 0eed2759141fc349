"""The sentences that a player reads."""

import pytest

from setup_solver.game.rule import Near, Selection
from setup_solver.rules.findings import SECTIONS
from setup_solver.rules.wording import amount_text, joined, places_text
from tests.rules.cases import Case, turn_end
from tests.rules.sheets import SIBERIAN_LIST, britain, forces, japan, russia, siberia
from tests.rules.test_compile import house

_WITHOUT_ONE_ARMOR = russia(on_border={"3-5 armor": -1})

_ENDINGS = {
    "Britain has no 2-3 armor in the Pacific theater; the least allowed is 1 (1 short).": Case(
        britain({"2-3 armor": -1})
    ),
    "Germany has 3 ground units in L31 (Berlin); the most allowed is 2 (1 too many).": Case(
        "Germany; Berlin: 3 x 3-3"
    ),
    "Germany and Italy have 6 air factors in Y22 (Rome); the most allowed is 5 (1 too many).": turn_end(
        "Germany; Rome: 3 AAF; Italy; Rome: 3 AAF"
    ),
    "France has 2 airbases in O22 (Paris).": Case("France; Paris: 2 airbases"),
    "Russia has 1 x 1-3 infantry in the Urals box.": Case(f"{russia()}; Urals box: 1-3 infantry"),
    "Norway has no 1-3 infantry on the sheet; its At Start forces have 2 (2 short).": Case("Norway"),
    "Norway has 1 AAF in C35 (Oslo), but that unit is not among its At Start forces.": Case(
        "Norway; Oslo: 2 x 1-3, 1 AAF"
    ),
    "Canada has 1 x 4-5 armor in K23 (London), but that unit is not in its pool this turn.": turn_end(
        "Canada; London: 4-5 armor"
    ),
    "Italy has CA2 on the sheet; its At Start forces have 4 (2 short).": Case(
        "Italy; Genoa: CA2", toml=forces("Italy", {"CA": 4})
    ),
    "The Scheer is on the sheet twice.": Case("Germany; Kiel: PB2 Scheer; Bremen: PB2 Scheer"),
    "Russia has 3 AAF available for this, and must build 2 to reach 5.": Case(
        siberia({"AAF": -2}), toml=forces("Russia", SIBERIAN_LIST, {"AAF": -2})
    ),
    "Russia has 5 x 3-5 armor in the border zone, 1 short of 6.": Case(_WITHOUT_ONE_ARMOR),
    "Russia has at least 5 x 3-5 armor in the border zone, against a minimum of 6. "
    "It depends on where in European Russia the units stand: name the hexes.": turn_end(
        f"{_WITHOUT_ONE_ARMOR}; European Russia: 3-5 armor"
    ),
    "Our map's sources dispute a border that decides whether units in V17 count.": Case(
        "France; V17: 2-3 infantry"
    ),
    "Germany has 1 air factor in K35, against a limit of 0. Our map may lack a city there.": Case(
        "Germany; K35: 1 AAF"
    ),
    "To decide this, put Nationalist China and Communist China on the sheet, "
    "or set the fact chinese_ground_factors.": Case(japan({"AAF": 1})),
    "Units of the United States, not on the sheet, might make it up.": house(
        'nations = ["Britain", "US"]; min = 1', "Britain"
    ),
    "Britain has at least 3 BRPs of units on the board, against a limit of 3. "
    "The texts give some of these units no BRP value: a scenario can, under [values].": house(
        'measure = "brps"; max = 3', "Britain; London: 3-4 infantry, commando"
    ),
    # The doubt lies with the units that set the bound.
    "Germany has 1 AAF on the board, against a limit of 0. "
    "It depends on where in Italy the units stand: name the hexes.": house(
        'nations = "Germany"; units = "AAF"; max.counts = [{ nations = "Italy", places = "Rome" }]',
        "Germany; Berlin: 1 AAF; Italy; Italy: 1 AAF",
    ),
}


@pytest.mark.parametrize(("ending", "case"), _ENDINGS.items(), ids=[each[:50] for each in _ENDINGS])
def test_a_finding_says_what_is_wrong(ending, case):
    report = case.report()
    [finding] = [each for section in SECTIONS[:-1] for each in getattr(report, section)] or report.notes
    assert finding.message.endswith(ending), finding.message


def test_a_finding_carries_its_rule_numbers_and_lines():
    case = Case("India; India box: 4 x 1-2, 2-2; Burma: 2 x 2-2; Singapore: 2-2")
    [finding] = case.report().violations
    assert finding.message.startswith("Before war with Japan, Burma, Malaya and Singapore share one limit")
    assert (finding.kind, finding.nation, finding.cites[0]) == ("deployment", "India", "AWAW 72.13")
    assert (finding.have, finding.min, finding.max) == (6, None, 5)
    assert (finding.lines, finding.places) == ((3, 4), ("Burma", "Singapore"))


@pytest.mark.parametrize(
    ("units", "measure", "number", "text"),
    [
        (("infantry",), "factors", 1, "1 infantry factor"),
        (("3-5 armor",), "units", 2, "2 x 3-5 armor"),
        (("1-2 infantry", "2-2 infantry"), "factors", 14, "14 factors of 1-2 infantry or 2-2 infantry"),
        (("ground", "air"), "brps", 30, "30 BRPs of ground or air units"),
        (("replacement",), "units", 2, "2 replacements"),
        ((), "units", 3, "3 units"),
    ],
)
def test_amounts(units, measure, number, text):
    assert amount_text(Selection(units=units, measure=measure), number) == text


@pytest.mark.parametrize(
    ("chosen", "text"),
    [
        (Selection(), "on the board"),
        (Selection(places=("Burma", "India box")), "in Burma or the India box"),
        (Selection(own_territory=True, outside=True), "outside its own territory"),
        (Selection(near=(Near(("Warsaw",), 1),)), "within 1 hex of Warsaw"),
        (Selection(near=(Near(("Poland",), 4, ("Axis",)),)), "within 4 hexes of Poland (where held by Axis)"),
        (
            Selection(places=("Italy",), near=(Near(("Malta",), 2),), outside=True),
            "outside Italy and not within 2 hexes of Malta",
        ),
    ],
)
def test_places(chosen, text):
    assert places_text(chosen) == text


def test_a_long_list_is_cut_short():
    assert joined("ABC") == "A, B and C"
    assert joined("ABC", most=2) == "A, B and C"
    assert joined("ABCDE", most=2) == "A, B and 3 more"
