"""Counters that a scenario brings in."""

import pytest

from setup_solver import InputError, Unit, parse_setup, scenario_from_bytes
from setup_solver.files.sheets.writing import FORMATS

GAME = b"""
extends = "classic-1939"
[counters]
"air wing" = { type = "AAF", factor = 5 }
[forces.germany]
at_start = "2 x air wing"
"""


@pytest.fixture(scope="module")
def game():
    return scenario_from_bytes(GAME, "game.toml")


@pytest.mark.parametrize(
    "units", ["2 air wings", "air wing x2", "2 x 5-factor AAF", "Air Wing, 5-factor AAF", "two air wings"]
)
def test_a_counter_is_read_by_its_name(units, game):
    assert parse_setup(f"Germany\nBerlin: {units}", game).units_of("Germany") == {Unit("AAF", 5): 2}


@pytest.mark.parametrize("format", FORMATS)
def test_it_reads_back(format, game):
    sheet = parse_setup("Germany\nBerlin: 2 air wings, 3 AAF\nKiel: air wing", game)
    assert parse_setup(sheet.to_bytes(format), game).counts() == sheet.counts()


def test_it_is_not_skipped_in_prose(game):
    with pytest.raises(InputError, match="seems to speak of units"):
        parse_setup("Germany\nBerlin: air wing\nI have 2 air wings left over.", game)
