import os
import signal
import threading
from itertools import combinations

import pytest

from setup_solver.solver.clock import OutOfTime, deadline_in, until
from setup_solver.solver.model.engine import Model, Search
from setup_solver.solver.model.objectives import Objective, Status, optimize


def golomb_ruler(marks=14):
    """Easy to satisfy, and out of reach to prove shortest."""
    model = Model()
    spots = [model.new_int_var(0, 2**marks, "") for _ in range(marks)]
    gaps = [model.new_int_var(1, 2**marks, "") for _ in combinations(spots, 2)]
    for gap, (one, other) in zip(gaps, combinations(spots, 2), strict=True):
        model.add(gap == other - one)
    model.add_all_different(gaps)
    return model, [Objective("length", spots[-1])]


def test_running_out_of_time_is_never_taken_for_no_solution():
    with until(deadline_in(0.05)), pytest.raises(OutOfTime):
        optimize(*golomb_ruler()).proven()


def test_a_solution_that_is_not_proven_best_is_marked():
    model, objectives = golomb_ruler()
    for index in range(14):
        model.add_hint(model.get_int_var_from_proto_index(index), 2**index - 1)
    result = optimize(model, objectives, Search(effort=0.02))
    assert result.status is Status.FEASIBLE
    # The shortest ruler of 14 marks has length 127.
    assert result.bound <= 127 <= result.value


@pytest.mark.parametrize("width", [10, 10**9])
def test_objectives_are_pursued_in_order_whether_or_not_they_share_a_search(width):
    model = Model()
    first, second, third = (model.new_int_var(0, width, "") for _ in range(3))
    model.add(first + second + third >= 9)
    model.add(first <= 4)
    model.add(third <= 2)
    constraints = len(model.proto.constraints)
    wanted = [Objective("a", first, maximize=True), Objective("b", second), Objective("c", third)]
    result = optimize(model, wanted)
    assert (result.status, result.value, result.bound) == (Status.OPTIMAL, 4, 4)
    assert [result.value_of(each) for each in (first, second, third)] == [4, 3, 2]
    assert len(model.proto.constraints) == constraints


def test_a_model_without_a_solution_says_so():
    model = Model()
    model.add(model.new_int_var(0, 1, "") >= 2)
    result = optimize(model).proven()
    assert (result.status, result.found) == (Status.INFEASIBLE, False)


@pytest.mark.skipif(os.name != "posix", reason="sends itself a POSIX signal")
def test_ctrl_c_stops_a_long_solve():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.6, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        with until(deadline_in(60)), pytest.raises(KeyboardInterrupt):
            optimize(*golomb_ruler()).proven()
    finally:
        signal.signal(signal.SIGINT, previous)
