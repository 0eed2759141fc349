"""Any bytes give a setup or a located error."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from setup_solver.files.sheets.writing import FORMATS, render_setup
from setup_solver.game.errors import InputError
from tests.sheet_help import classic, read

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=120)
SAMPLE = (
    "Britain\n Malta: Hood, CA4, 2 x 1-3 infantry\n Malaya: 2-3, 1 AAF\nJapan\n Manchuria F28: 2-3\nWang\n"
)
PIECES = [
    *(
        "Britain",
        "India",
        "Malaya",
        "Australia",
        "box",
        "K40",
        "DD2",
        "BB3",
        "Hood",
        "2-3",
        "1m3",
        "AAF",
        "inf",
        "CA",
    ),
    *(
        "two",
        "2",
        "x",
        "scenario",
        "set",
        "nation,place,unit,count\n",
        "²",
        "٣",
        "ſix",
        "İ",
        "2.0",
        "=",
        "\\",
    ),
    *':,;#>-*"“()[]{}|/\t\n\n\n   ',
]


def assert_read_or_located(data, name):
    try:
        setup = read(data, name)
    except InputError as error:
        assert error.problems
        assert all(problem.source.startswith(name) and problem.message for problem in error.problems)
    else:
        assert setup.nations
        assert all(each.counters > 0 and each.line for each in setup.placements)


@SEEDED
@given(st.binary(), st.sampled_from(["a.txt", "a.csv", "a.json", "a.xlsx"]))
def test_any_bytes(data, name):
    assert_read_or_located(data, name)


@SEEDED
@given(
    st.sampled_from(["", "Britain\nMalta: "]),
    st.lists(st.sampled_from(PIECES), max_size=30),
    st.sampled_from(["a", "a.csv"]),
)
def test_any_run_of_words(start, pieces, name):
    assert_read_or_located(start + "".join(pieces), name)


@pytest.mark.parametrize("format", FORMATS)
def test_any_damage_to_a_good_sheet(format):
    good = render_setup(read(SAMPLE), classic(), format)
    patches = st.binary(max_size=3) | st.sampled_from(PIECES).map(str.encode)

    @SEEDED
    @given(st.lists(st.tuples(st.integers(0, len(good)), patches), min_size=1, max_size=3))
    def damage(edits):
        data = bytearray(good)
        for at, patch in edits:
            data[at : at + max(len(patch), 1)] = patch
        assert_read_or_located(bytes(data), "a")

    damage()
