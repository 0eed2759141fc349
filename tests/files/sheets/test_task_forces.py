"""Task forces, and units that are off the board."""

import pytest

from setup_solver.files.sheets.writing import FORMATS, render_setup
from setup_solver.game.units import Unit
from tests.sheet_help import classic, problems, read

SHIPS = {Unit("BC", 3, "Scharnhorst"): 1, Unit("CA", 2): 2}


@pytest.mark.parametrize(
    "lines",
    [
        "Kiel: TF1 (Scharnhorst, CA4), DD2",
        "Kiel: TF1, DD2\nTF1: Scharnhorst, CA4",
        "Kiel: DD2, Task Force 1 [Scharnhorst + 2 cruisers]",
        "Kiel: DD2, TF#1 = Scharnhorst, CA4",
        "Kiel\n  TF1: Scharnhorst, CA4\n  Not in a TF: DD2",
        "Kiel\n - TF1\n   - Scharnhorst\n   - CA4\n - DD2",
        "TF1 (Kiel): Scharnhorst, CA4\nKiel: DD2",
    ],
)
def test_a_task_force_lists_its_ships(lines):
    setup = read(f"Germany\n{lines}")
    (force,) = setup.task_forces
    assert (force.name, force.place, dict(force.ships)) == ("TF1", "J30", SHIPS)
    assert setup.units_of("Germany") == {**SHIPS, Unit("DD"): 2}


@pytest.mark.parametrize("entry", ["TF1", "TF1 (hidden)", "TF 1 (12 factors)"])
def test_a_task_force_hides_them(entry):
    setup = read(f"Germany\nKiel: {entry}")
    assert (setup.task_forces[0].hidden, setup.placements) == (True, ())


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("TF1: CA2", "has no place"),
        ("Kiel: TF1\nBremen: TF1", "cannot be in both"),
        ("Kiel: TF1 (3-3 infantry)", "cannot be in a task force"),
        ("Kiel: 2 TFs", "needs a number"),
    ],
)
def test_a_faulty_task_force(lines, cause):
    assert cause in problems(f"Germany\n{lines}")[0].message


@pytest.mark.parametrize("word", ["Unbuilt", "Lost", "Force pool", "Allowable builds"])
def test_unbuilt_units_are_off_the_board(word):
    setup = read(f"Germany\n{word}: 2 x 3-3")
    assert (setup.unbuilt_of("Germany"), setup.placements) == ({Unit("infantry", 3): 2}, ())


@pytest.mark.parametrize("format", FORMATS)
def test_all_of_it_reads_back(format):
    setup = read(
        "Germany\nKiel: TF1 (Scharnhorst, CA4), TF2, CA2, 2 inverted AAF\n"
        "Unbuilt: 4-6\nAtlantic SW box: 2 subs"
    )
    again = read(render_setup(setup, classic(), format), "-")
    assert again.counts() == setup.counts()
    for part in ("task_forces", "unbuilt", "in_warfare_boxes"):
        assert [each[:-1] for each in getattr(again, part)] == [each[:-1] for each in getattr(setup, part)]
