"""An edit changes only the lines of the units that moved."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from setup_solver.files.sheets.writing.editing import edit_sheet
from setup_solver.game.setup import Setup
from tests.sheet_help import classic, read

MAIL = """\
Hi Bob,

Germany's setup
  Essen: 2 4o6, 5AAF   # the punch
  Berlin: 2x3x3, AB w/ 4 AAF
  Munich
    - 3x3
    - rep
  Kiel: TF1 (Scharnhorst, CA4), 6DD
  Unbuilt: 1r

Italy
  Rome: 3-3; Taranto: TF2
  TF2: CA2, DD2

Cheers,
Joe
"""


def edited(text, *replacements):
    """The text, edited to the setup that it would give with these replacements."""
    target = text
    for old, new in replacements:
        assert old in target
        target = target.replace(old, new)
    return edit_sheet(text, read(target), classic())


@pytest.mark.parametrize(
    ("asked", "written"),
    [
        (("Joe", "Joe"), None),
        (("2 4o6, 5AAF", "2 4o6, 3 AAF"), None),
        (("2 4o6, 5AAF", "5AAF"), None),
        (("2 4o6, 5AAF", "2 4o6"), None),
        (("5AAF", "5AAF, 3-3 infantry"), None),
        (("2x3x3, AB w/ 4 AAF", "2x3x3, 4 AAF"), None),
        (("    - rep\n", ""), None),
        (("    - 3x3\n", "    - 2 x 3-3 infantry\n"), None),
        (("  Munich\n    - 3x3\n    - rep\n", ""), None),
        (("(Scharnhorst, CA4)", "(CA4)"), None),
        (("TF2: CA2, DD2", "TF2: CA2, DD3"), None),
        (("  Unbuilt: 1r\n", ""), None),
        (("1r\n", "1r\n  Vienna: AAF\n"), ("1r\n", "1r\n  R29 (Vienna): 1 AAF\n")),
        (("DD2\n", "DD2\nIndia\nBurma: AAF\n"), ("DD2\n", "DD2\n\nIndia\n  Burma: 1 AAF\n")),
        (("  Essen: 2 4o6, 5AAF   # the punch", "  # the punch"), None),
    ],
)
def test_all_else_stays_as_it_was_written(asked, written):
    assert edited(MAIL, asked) == MAIL.replace(*written or asked)


def test_a_task_force_moves_with_its_ships():
    text = edited(MAIL, ("TF1 (Scharnhorst, CA4), 6DD", "6DD\n  Bremen: TF1 (Scharnhorst, CA4)"))
    force = next(each for each in read(text).task_forces if each.name == "TF1")
    assert (force.place, len(force.ships)) == (classic().board.find("Bremen").name, 2)
    assert all(line in text for line in MAIL.splitlines() if "Kiel" not in line)


def test_quoting_and_line_ends_are_kept():
    text = "> Italy\r\n> - Rome: 3-3, AAF\r\n"
    assert (
        edited(text, (", AAF", "\n> Malta: AAF")) == "> Italy\r\n> - Rome: 3-3\r\n> - GG19 (Malta): 1 AAF\r\n"
    )


def test_a_total_that_no_longer_holds_becomes_a_comment():
    text = edit_sheet("Italy\n Rome: 5 AAF\n Total: 5 AAF\n", read("Italy\nRome: 4 AAF"), classic())
    assert text == "Italy\n Y22 (Rome): 4 AAF\n # Total: 5 AAF\n"


def test_an_empty_text_gets_its_first_lines_and_can_lose_them():
    text = edit_sheet("", read("India\nBurma: AAF"), classic())
    assert text == "India\n  Burma: 1 AAF\n"
    assert edit_sheet(text, Setup(), classic()) == ""


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.data())
def test_any_moves_read_back_and_keep_the_greeting(data):
    text = MAIL
    for _ in range(3):
        setup = read(text)
        counts = Counter(setup.counts())
        position = data.draw(st.sampled_from(sorted(counts)))
        moved = data.draw(st.integers(1, counts[position]))
        counts[position] -= moved
        counts[position._replace(place=data.draw(st.sampled_from(["J30", "Y22", "L31", "Libya"])))] += moved
        wanted = setup.with_counts(+counts)
        text = edit_sheet(text, wanted, classic())
        assert read(text).counts() == wanted.counts()
        assert text.startswith("Hi Bob,\n\nGermany's setup\n")
        assert text.endswith("\nCheers,\nJoe\n")
