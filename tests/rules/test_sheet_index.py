import pytest

from setup_solver.api.context import ruleset_for
from setup_solver.rules.evaluate import Evaluator
from setup_solver.rules.sheet_index import SheetIndex
from tests.sheet_help import classic, read

SHEET = """\
Poland
  Warsaw: 3 x 1-3 infantry
  Poznan: 1-3 infantry
  Central Poland: 2-3 infantry
  Warsaw: 1 AAF
Japan
  Manchuria F28: 3 x 1-2 infantry, BB5 "Yamato"
  Manchuria: 1-2 infantry
  Tokyo: 1-2 infantry
Britain
  Malta: BB5 "YAMATO", Hood
"""


@pytest.mark.parametrize(
    ("where", "ship", "lines"),
    [("in M35 (Warsaw)", "", [2, 4, 5]), ("in Manchuria F28", "", [7, 7, 8]), ("", "YAMATO", [7, 11])],
)
def test_a_tally_reads_only_the_lines_that_may_count(where, ship, lines):
    setup = read(SHEET)
    ruleset = ruleset_for(classic(), setup)
    _, requirements = Evaluator(ruleset).add_up(setup.counts())
    found = next(
        each
        for each in requirements
        for tally in each.demand.tallies()
        if (tally.unit.name == ship if ship and tally.unit else where and tally.where == where)
    )
    assert [each.line for each in SheetIndex(ruleset.board, setup.placements).concerning(found)] == lines
