"""Sheets saved in format 1. Every later release must read them: never write these files again."""

import re
from pathlib import Path

import pytest

from setup_solver.files.sheets import parse_sheet, resolve
from setup_solver.game.units import Unit
from tests.sheet_help import classic, read

SAVED = Path(__file__).parent.parent / "saved"


@pytest.mark.parametrize("suffix", ["txt", "csv", "xlsx", "json"])
def test_a_saved_sheet_keeps_its_meaning(suffix):
    path = SAVED / f"sheet-v1.{suffix}"
    raw = parse_sheet(path.read_bytes(), path.name)
    setup = resolve(raw, classic())
    assert (raw.scenario, raw.settings) == ("classic-1939", ("moment=turn-end",))
    assert setup.nations == ("Germany", "Russia", "Japan", "Wang")
    assert setup.counts() == {
        ("Germany", Unit("BB", 4, "=Größe, No. 1"), "J30"): 1,
        ("Germany", Unit("PB", 2, "Graf Spee"), "J30"): 1,
        ("Germany", Unit("CA", 2), "J30"): 2,
        ("Germany", Unit("DD"), "J30"): 3,
        ("Germany", Unit("replacement"), "East Prussia"): 2,
        ("Russia", Unit("infantry", 3), "K40"): 2,
        ("Russia", Unit("AAF"), "K40"): 5,
        ("Russia", Unit("airbase"), "L39"): 1,
        ("Russia", Unit("armor", 3), "Mongolia"): 2,
        ("Japan", Unit("armor", 2), "Manchuria F28"): 1,
    }


def test_the_examples_in_the_manual_are_read():
    manual = (SAVED.parent.parent / "docs" / "sheets.md").read_text(encoding="utf-8")
    examples = re.findall(r"```\w+\n(.*?)```", manual, re.DOTALL)
    assert [len(read(example).placements) for example in examples] == [9, 3, 2]
