import os
import socket

import psutil
import pytest
from distributed import Client, LocalCluster

import stylonet as sn
from stylonet._core import progress, workers
from stylonet.text import reading

OPTIONS = {"sample_size": 200, "mfw": "50:200:50"}


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as running:
        yield running


@pytest.fixture(scope="module")
def local_edges(addresses):
    return sn.consensus_network(addresses, **OPTIONS).edges


class WorkerKiller(progress.Listener):
    """Kills one worker's process as soon as `task` has made a step."""

    def __init__(self, pid, task):
        self.pid, self.task, self.killed = pid, task, False

    def update(self, task, done, total):
        if task == self.task and 0 < done < total and not self.killed:
            self.killed = True
            psutil.Process(self.pid).kill()


def test_the_cluster_does_the_work_and_gives_the_same_edges(cluster, addresses, local_edges):
    network = sn.consensus_network(addresses, scheduler=cluster.scheduler_address, **OPTIONS)
    assert network.edges.equals(local_edges)
    assert cluster.scheduler.n_tasks > 10


@pytest.mark.parametrize("task", ["Counting", "Finding neighbours"])
def test_a_killed_worker_changes_nothing(cluster, addresses, local_edges, monkeypatch, task):
    monkeypatch.setattr(reading, "_BATCH_TEXTS", 1)
    with Client(cluster) as client:
        client.wait_for_workers(2, timeout=60)
        killer = WorkerKiller(min(client.run(os.getpid).values()), task)
    with progress.listening(killer):
        network = sn.consensus_network(addresses, scheduler=cluster.scheduler_address, **OPTIONS)
    assert killer.killed
    assert network.edges.equals(local_edges)


def test_a_scheduler_that_does_not_answer_is_named(cli, addresses, monkeypatch):
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # bound but not listening, so it refuses
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert address in cli("network", addresses, "--scheduler", address).err


def test_a_cluster_that_goes_away_is_named(addresses, monkeypatch):
    monkeypatch.setattr(reading, "_BATCH_TEXTS", 1)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "n_workers": 1}
    with LocalCluster(processes=False, protocol="tcp", **options) as doomed:
        closer = progress.Listener()
        closer.update = lambda task, *_: task == "Counting" and doomed.close()
        with progress.listening(closer), pytest.raises(sn.StylonetError, match="went away"):
            sn.consensus_network(addresses, scheduler=doomed.scheduler_address)
