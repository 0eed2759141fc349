"""A sheet does not pass on an empty section, or on a hex that the texts put elsewhere."""

import pytest

from setup_solver import check
from tests.rules.sheets import japan, russia
from tests.support import scenario_of, setup_of

LARGER_GARRISON = japan({"AAF": 4})
SMALL_CHINAS = "Nationalist China; Chungking: 1-2 infantry; Communist China; Yen-an: 1-2 infantry"
RELEASED = ("moment=turn-end", "turn=6", "rgt=50", "siberian_release=manchuria")
AUSTRALIA = "Australia; Australia box: CA4, DD2"


def verdict(sheet, *settings, **options):
    scenario = scenario_of("", *settings)
    return check(setup_of(sheet.replace(";", "\n"), scenario), scenario, **options).verdict


@pytest.mark.parametrize(
    ("sheet", "settings", "expected"),
    [
        # AWAW 81.31: the larger garrison needs as many factors in China as the Chinese have.
        (
            f"{LARGER_GARRISON}; Nationalist China; Communist China",
            ["chinese_ground_factors=30"],
            "undecided",
        ),
        (f"{LARGER_GARRISON}; Nationalist China; Communist China", [], "undecided"),
        (f"{LARGER_GARRISON}; Peking: 2-2 infantry; {SMALL_CHINAS}", [], "legal"),
        (f"{japan()}; Nationalist China; Communist China", [], "legal"),
        # AWAW 81.42B: Russia takes only what Japan has taken.
        (f"{russia({'AAF': -2})}; Japan", RELEASED, "undecided"),
        (f"{russia({'AAF': -2})}; Japan; Unbuilt: 1-2 infantry", RELEASED, "undecided"),
        (f"{russia({'AAF': -2})}; {japan({'AAF': -2})}", RELEASED, "legal"),
    ],
)
def test_an_empty_section_proves_nothing(sheet, settings, expected):
    assert verdict(sheet, *settings) == expected


def test_a_sheet_of_garrisons_does_not_show_the_chinese_armies():
    sheet = f"{LARGER_GARRISON}; Peking: 2-2 infantry; {SMALL_CHINAS}"
    assert verdict(sheet, garrisons=True) == "undecided"
    assert verdict(sheet, "chinese_ground_factors=30", garrisons=True) == "illegal"
    assert verdict(sheet, "chinese_ground_factors=2", garrisons=True) == "legal"


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        # AWAW 71.71: NN24 is Townsville, and NN31 is Noumea.
        ("Townsville: 2-2, 1-2; Australia NN24: 2 x 1-2", "undecided"),
        ("Townsville: 2-2, 1-2; Australia NN23: 2 x 1-2", "legal"),
        ("Darwin: 2-2, 1-2; Australia NN24: 2 x 1-2", "legal"),
        ("Darwin: 2-2, 1-2; Australia NN31: 2 x 1-2", "undecided"),
    ],
)
def test_a_hex_that_the_texts_name_is_that_place(places, expected):
    assert verdict(f"{AUSTRALIA}; {places}") == expected
