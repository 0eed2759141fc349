import os
import signal
import threading
from itertools import combinations

import pytest
from ortools.sat.python import cp_model

from setup_solver.solver.clock import OutOfTime, deadline_in, until
from setup_solver.solver.model.engine import solve, solve_or_settle


def golomb_ruler(marks=14):
    """Easy to satisfy, and out of reach to prove shortest."""
    model = cp_model.CpModel()
    spots = [model.new_int_var(0, 2**marks, "") for _ in range(marks)]
    gaps = [model.new_int_var(1, 2**marks, "") for _ in combinations(spots, 2)]
    for gap, (one, other) in zip(gaps, combinations(spots, 2), strict=True):
        model.add(gap == other - one)
    model.add_all_different(gaps)
    model.minimize(spots[-1])
    return model


def test_running_out_of_time_is_never_taken_for_no_solution():
    with until(deadline_in(0.05)), pytest.raises(OutOfTime):
        solve(golomb_ruler())


def test_a_solution_that_is_not_proven_best_is_marked():
    model = golomb_ruler()
    for index in range(14):
        model.add_hint(model.get_int_var_from_proto_index(index), 2**index - 1)
    with until(deadline_in(2)):
        solver, proven = solve_or_settle(model)
    assert solver is not None
    assert not proven


@pytest.mark.skipif(os.name != "posix", reason="sends itself a POSIX signal")
def test_ctrl_c_stops_a_long_solve():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.6, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        with until(deadline_in(60)), pytest.raises(KeyboardInterrupt):
            solve(golomb_ruler())
    finally:
        signal.signal(signal.SIGINT, previous)
