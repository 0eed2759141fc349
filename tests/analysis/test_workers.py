"""The processes and clusters that sweeps and goal seeking run on, given a trivial task."""

from multiprocessing import Pipe

import pytest

from setup_solver import InputError
from setup_solver.analysis.sweep import cluster, processes


def test_more_workers_than_windows_can_wait_on(monkeypatch):
    real_wait = processes.wait

    def windows_wait(handles, timeout):
        if len(handles) > 63:
            raise ValueError(f"need at most 63 handles, got a sequence of length {len(handles)}")
        return real_wait(handles, timeout)

    monkeypatch.setattr(processes, "wait", windows_wait)
    pipes = [Pipe() for _ in range(130)]
    for number, (_, worker) in enumerate(pipes):
        worker.send((number, {}))
    results = processes._collect([ours for ours, _ in pipes], range(len(pipes)))
    assert sorted(number for number, _ in results) == list(range(130))


@pytest.fixture(scope="module")
def empty_scheduler():
    distributed = pytest.importorskip("distributed")
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=quiet
    ) as local:
        yield local.scheduler_address


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [("_WORKER_SECONDS", 0, "has no workers"), ("_PACKAGE", "not_installed", "scheduler does not have")],
)
def test_a_cluster_that_cannot_work_says_why(empty_scheduler, monkeypatch, capfd, name, value, words):
    monkeypatch.setattr(cluster, name, value)
    with pytest.raises(InputError, match=words), cluster.on_cluster(dict, [0], empty_scheduler) as results:
        list(results)
    assert "Traceback" not in capfd.readouterr().err
