"""Batches and single boards on real worker processes."""

import contextlib
import hashlib
import os
import signal
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gridwit
import numpy as np
import psutil
import pytest
from distributed import Client, KilledWorker, LocalCluster
from gridwit import cluster, tiles
from gridwit.cluster import _tables, _tasks
from gridwit.cluster._checkpoint import Checkpoint
from gridwit.cluster._labels import Labels, tile_digest
from gridwit.tiles._options import Options
from support import HARD, SMALL_MEMORY, python, wait_until

BOARDS = tiles.scrambles("3x3", 3000, seed=1)
BOARDS[::7] = [[2, 1, 3], [4, 5, 6], [7, 8, 0]]
DISTANCES = tiles.distances(BOARDS)

# Without tables these take millions of nodes, so that their passes are split.
MIDDLING = "14 8 0 6/10 4 9 7/5 2 15 13/3 1 12 11"
HARDER = "8 11 2 13/7 10 3 9/5 14 6 0/12 1 15 4"

CHECKPOINT = Path(__file__).with_name("checkpoint-1.txt")


class Stop(Exception):
    pass


@contextlib.contextmanager
def two_workers(tables):
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            memory_limit=0,
            env={"GRIDWIT_CACHE": str(tables)},
        ) as workers,
        Client(workers) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def client(loopback, tmp_path_factory):
    with two_workers(tmp_path_factory.mktemp("tables")) as client:
        yield client


@pytest.fixture
def doomed(loopback, tmp_path):
    """A cluster for one test, since Dask gives up on a worker that is slow to come back."""
    with two_workers(tmp_path) as client:
        yield client


def busy_workers(client):
    counts = client.run(lambda dask_worker: dask_worker.state.executing_count, on_error="ignore")
    return [address for address, count in counts.items() if count]


def busy_processes(client):
    def process_if_busy(dask_worker):
        return dask_worker.state.executing_count and os.getpid()

    return set(client.run(process_if_busy, on_error="ignore").values()) - {0}


def killer(client, when, times=1):
    """A progress function that kills busy workers, and the set of the processes it killed."""
    killed = set()

    def watch(progress):
        if len(killed) < times and when(progress) and (busy := busy_processes(client) - killed):
            os.kill(process := busy.pop(), signal.SIGKILL)
            killed.add(process)

    return watch, killed


@contextlib.contextmanager
def killing_busy_workers(client, times):
    """Kills whichever worker is busy, on another thread, since a batch reports only its results."""
    watch, killed = killer(client, lambda _: True, times)
    with ThreadPoolExecutor() as pool:
        killing = pool.submit(wait_until, lambda: watch(None) or len(killed) == times, 120)
        try:
            yield
        finally:
            killing.result()


def fail_tasks_at_the_first_death(client):
    client.run_on_scheduler(lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 0))


def stop_after(boards):
    def watch(progress):
        if progress.done >= boards:
            raise Stop

    return watch


def test_every_port_is_on_the_loopback_address(client):
    processes = [psutil.Process(), *map(psutil.Process, client.run(os.getpid).values())]
    sockets = [socket for process in processes for socket in process.net_connections()]
    assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}


def test_a_machine_builds_each_table_once_and_its_workers_share_the_files(client):
    built = cluster.build_tables(client, "2x7")["127.0.0.1"]
    boards = tiles.scrambles("2x7", 200, seed=2)
    found = cluster.distances(client, boards)
    assert np.array_equal(found, tiles.distances(boards))

    builds = [message for _, message in client.get_events("gridwit")]
    for table in built:
        assert builds.count(f"building {table.description}") == 1
    # The worker that built the tables still has them in its own memory.
    if psutil.LINUX:
        users = [Path(f"/proc/{pid}/maps").read_text() for pid in client.run(os.getpid).values()]
        largest = max(built, key=lambda table: table.bytes)
        assert any(str(largest.path) in maps for maps in users)


def test_a_batch_comes_back_in_order(client, tmp_path):
    reports = []
    found = cluster.distances(client, BOARDS, output=tmp_path / "d.npy", progress=reports.append)
    assert np.array_equal(found, DISTANCES) and found.dtype == np.int32
    assert np.array_equal(np.load(tmp_path / "d.npy"), DISTANCES)
    assert len(reports) > 4 and reports[-1] == gridwit.Batch(3000, 3000)
    assert os.listdir(tmp_path) == ["d.npy"]
    assert cluster.distances(client, [], output=tmp_path / "none.npy").shape == (0,)


def test_a_stopped_batch_resumes_without_redoing_any(client, tmp_path):
    output = tmp_path / "d.npy"
    with pytest.raises(Stop):
        cluster.distances(client, BOARDS, output=output, progress=stop_after(50))
    saved = np.load(output, mmap_mode="r+")
    done = saved != cluster.PENDING
    assert 50 <= done.sum() < len(BOARDS) and np.array_equal(saved[done], DISTANCES[done])

    # A board that was done again would lose this mark.
    saved[done] = 99
    saved.flush()
    found = cluster.distances(client, BOARDS.reshape(-1, 9).tolist(), output=output)
    assert np.array_equal(found, np.where(done, 99, DISTANCES))


def test_a_killed_client_loses_nothing_that_it_counted(client, tmp_path):
    np.save(tmp_path / "boards.npy", BOARDS)
    code = f"""
import os, signal, distributed, numpy
from gridwit import cluster
def watch(progress):
    if progress.done >= 50:
        print(progress.done, flush=True)
        os.kill(os.getpid(), signal.SIGKILL)
client = distributed.Client({client.scheduler.address!r})
cluster.distances(client, numpy.load("boards.npy"), output="d.npy", progress=watch)
"""
    with python(code, cwd=tmp_path) as process:
        counted = int(process.stdout.read())
    reports = []
    found = cluster.distances(client, BOARDS, output=tmp_path / "d.npy", progress=reports.append)
    assert reports[0].done == counted and np.array_equal(found, DISTANCES)


def test_unproven_boards_are_tried_again_only_with_more_time(client, tmp_path):
    def run(time_limit):
        reports, options = [], {"output": tmp_path / "d.npy", "memory": 0, "time_limit": time_limit}
        found = cluster.distances(client, [MIDDLING], progress=reports.append, **options)
        return reports[0].done, found.tolist()

    assert run(0.001) == (0, [tiles.UNPROVEN])
    assert run(0.001) == (1, [tiles.UNPROVEN])
    assert run(None) == (0, [tiles.solve(MIDDLING, memory=SMALL_MEMORY).length])


def test_a_file_for_anything_else_is_refused_and_kept(client, tmp_path):
    output, boards = tmp_path / "d.npy", BOARDS[:20]
    cluster.distances(client, boards, output=output)
    whole = output.read_bytes()
    cases = [
        (whole, BOARDS[1:21], {}, "other boards"),
        (whole, boards, {"goal": "first"}, "another goal"),
        (whole, boards, {"metric": "multi"}, "metric"),
        (whole[:-1], boards, {}, "cut short"),
        (whole[:130] + whole[134:], boards, {}, "damaged"),
        (whole[:-42] + b"\2" + whole[-41:], boards, {}, "version 2"),
        (b"my notes", boards, {}, "not gridwit's"),
        (b"", boards, {}, "not gridwit's"),
    ]
    for content, boards, options, message in cases:
        output.write_bytes(content)
        with pytest.raises(ValueError, match=message):
            cluster.distances(client, boards, output=output, **options)
        assert output.read_bytes() == content


def test_bad_input_is_refused_before_any_work(client, tmp_path):
    with pytest.raises(ValueError, match=r"boards\[1\]"):
        cluster.distances(client, [[1, 2, 3, 0], [1, 1, 3, 0]], output=tmp_path / "d.npy")
    with pytest.raises(FileNotFoundError, match=r"d\.npy'$"):
        cluster.distances(client, BOARDS, output=tmp_path / "missing" / "d.npy")
    with pytest.raises(ValueError, match="each tile once"):
        cluster.solve(client, "412/503", goal="1 2 3/* * *")
    with pytest.raises(TypeError, match="Client"):
        cluster.solve(None, "412/503")
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize(
    ("board", "options"),
    [
        (MIDDLING, {"memory": SMALL_MEMORY}),
        (MIDDLING, {"memory": SMALL_MEMORY, "goal": "snail", "letters": "blank"}),
        ("5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12", {"memory": 0, "metric": "multi"}),
        ("412/503", {}),
    ],
)
def test_one_board_has_the_length_that_one_machine_proves(client, board, options):
    answer, alone = cluster.solve(client, board, **options), tiles.solve(board, **options)
    assert answer.optimal and answer.length == alone.length
    assert tiles.check(board, answer.moves, **options).solves


def test_an_unsolvable_board_is_an_answer(client):
    assert cluster.solve(client, "2 1 3 4/5 6 7 8/9 10 11 0").swap == (1, 2)


def test_a_time_limit_gives_the_best_so_far_and_frees_the_workers(client):
    answer = cluster.solve(client, HARD, time_limit=1, memory=0)
    assert not answer.optimal and tiles.check(HARD, answer.moves).solves
    wait_until(lambda: not busy_workers(client))


def test_an_exception_stops_searches_that_would_never_end(client):
    def stop_once_busy(_):
        wait_until(lambda: busy_workers(client))
        raise Stop

    easy = [*range(1, 24), 0, 24]
    with pytest.raises(Stop):
        cluster.distances(
            client, [easy, HARD], memory=0, progress=lambda p: p.done and stop_once_busy(p)
        )
    wait_until(lambda: not busy_workers(client))


def test_a_worker_that_closes_hands_its_board_to_another(doomed):
    closed = []

    def watch(progress):
        if progress.done and not closed:
            closed.append(wait_until(lambda: busy_workers(doomed))[0])
            doomed.restart_workers(closed)

    found = cluster.distances(doomed, [[*range(1, 16), 0], HARDER], memory=0, progress=watch)
    assert closed and found.tolist() == [0, 57]


def test_a_worker_killed_during_a_batch_loses_nothing(doomed):
    boards = [tiles.scramble("4x4", distance=distance, seed=3) for distance in range(16)]
    boards[::2] = [MIDDLING] * 8
    watch, killed = killer(doomed, lambda progress: progress.done >= 2)
    found = cluster.distances(doomed, boards, memory=0, progress=watch)
    assert killed and np.array_equal(found, tiles.distances(boards, memory=SMALL_MEMORY))


def test_a_board_outlasts_five_workers_killed_in_turn(doomed):
    with killing_busy_workers(doomed, 5):
        assert cluster.distances(doomed, [HARDER], memory=0).tolist() == [57]


def test_a_split_board_outlasts_five_killed_workers(doomed):
    fail_tasks_at_the_first_death(doomed)
    watch, killed = killer(doomed, lambda progress: progress.nodes > 500_000, times=5)
    answer = cluster.solve(doomed, HARDER, memory=0, progress=watch)
    assert len(killed) == 5 and answer.optimal and answer.length == 57


def test_a_board_that_kills_every_worker_ends_the_call_and_the_rest_is_kept(
    doomed, tmp_path, monkeypatch
):
    monkeypatch.setattr(_tasks, "_MOST_SUBMISSIONS", 2)
    fail_tasks_at_the_first_death(doomed)
    output, boards = tmp_path / "d.npy", [[*range(1, 24), 0, 24], HARD]
    with pytest.raises(KilledWorker), contextlib.ExitStack() as stack:

        def kill_after_the_first(progress):
            if progress.done:
                stack.enter_context(killing_busy_workers(doomed, 2))

        cluster.distances(doomed, boards, output=output, memory=0, progress=kill_after_the_first)
    assert np.load(output).tolist() == [1, cluster.PENDING]


def test_a_result_that_goes_with_its_worker_is_worked_out_again(doomed):
    with _tasks.Tasks(doomed) as tasks:
        tasks.submit("process", os.getpid)
        (holder,) = wait_until(lambda: [at for at, keys in doomed.has_what().items() if keys])
        os.kill(process := doomed.run(os.getpid)[holder], signal.SIGKILL)
        assert wait_until(tasks.poll)[1] != process and not tasks


@pytest.mark.skipif(not psutil.LINUX, reason="needs a second loopback address")
def test_tables_are_not_awaited_from_a_machine_that_has_gone(doomed, monkeypatch):
    monkeypatch.setattr(_tables, "_ABSENCE_SECONDS", 1)
    command = [sys.executable, "-m", "distributed.cli.dask_worker", doomed.scheduler.address]
    options = ["--host=127.0.0.2", "--no-nanny", "--no-dashboard", "--nthreads=1"]
    with subprocess.Popen(command + options) as machine, ThreadPoolExecutor() as pool:
        try:
            doomed.wait_for_workers(3, timeout=60)
            (address,) = [address for address in doomed.nthreads() if "127.0.0.2" in address]
            machine.send_signal(signal.SIGSTOP)
            given_its_task = pool.submit(wait_until, lambda: doomed.processing()[address])
            given_its_task.add_done_callback(lambda _: machine.kill())
            with pytest.warns(gridwit.Note, match="127.0.0.2 left"):
                built = cluster.build_tables(doomed, "3x4")
        finally:
            machine.kill()
    assert list(built) == ["127.0.0.1"] and built["127.0.0.1"]


def test_a_stopped_search_resumes_without_redoing_any(client, tmp_path):
    path, before, after = tmp_path / "search", [], []

    def stop_late(progress):
        before.append(progress)
        if progress.nodes > 3_000_000:
            raise Stop

    with pytest.raises(Stop):
        cluster.solve(client, HARDER, checkpoint=path, memory=0, progress=stop_late)
    # As a crash in the middle of a write leaves it.
    path.write_bytes(path.read_bytes() + b'01234567 {"fin')
    answer = cluster.solve(client, HARDER, checkpoint=path, memory=0, progress=after.append)
    assert (after[0].lower_bound, after[0].nodes) == (before[-1].lower_bound, before[-1].nodes)
    assert answer.optimal and answer.length == 57 and tiles.check(HARDER, answer.moves).solves

    whole = path.read_bytes()
    again = cluster.solve(client, HARDER, checkpoint=path, letters="blank")
    assert again.optimal and again.nodes == answer.nodes and path.read_bytes() == whole
    assert tiles.check(HARDER, again.moves, letters="blank").solves
    assert os.listdir(tmp_path) == ["search"]


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_a_checkpoint_keeps_the_best_solution_in_either_letters(client, tmp_path, metric):
    options = {"checkpoint": tmp_path / "search", "metric": metric, "memory": 0}

    lengths = set()

    def stop_once_better(progress):
        lengths.add(progress.best)
        if len(lengths) > 1:
            raise Stop(progress.best)

    with pytest.raises(Stop) as stop:
        cluster.solve(client, HARD, progress=stop_once_better, **options)
    answer = cluster.solve(client, HARD, letters="blank", time_limit=0.001, **options)
    assert answer.length == stop.value.args[0]
    assert tiles.check(HARD, answer.moves, letters="blank").solves


def test_a_checkpoint_for_anything_else_is_refused_and_kept(client, tmp_path):
    path, whole = tmp_path / "search", CHECKPOINT.read_bytes()
    cases = [
        (whole, MIDDLING, {}, "another board"),
        (whole, HARDER, {"goal": "snail"}, "goal"),
        (whole, HARDER, {"metric": "multi"}, "metric"),
        (whole[:30], HARDER, {}, "cut short"),
        (whole.replace(b'"nodes":', b'"nodes":1', 1), HARDER, {}, "damaged at line 3"),
        (whole.replace(b"search 1", b"search 2"), HARDER, {}, "version 2"),
        (b"my notes", HARDER, {}, "not a checkpoint"),
        (b"", HARDER, {}, "not a checkpoint"),
    ]
    for content, board, options, message in cases:
        path.write_bytes(content)
        with pytest.raises(ValueError, match=message):
            cluster.solve(client, board, checkpoint=path, **options)
        assert path.read_bytes() == content
    with pytest.raises(ValueError, match="not a file"):
        cluster.solve(client, HARDER, checkpoint=tmp_path)


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\n\n"])
def test_a_checkpoint_of_version_1_is_resumed(tmp_path, line_end):
    """The sample stops within a pass that has been cut, so this also pins how a `Split` cuts."""
    path = tmp_path / "search"
    path.write_bytes(CHECKPOINT.read_bytes().replace(b"\n", line_end))
    with Checkpoint(tiles.Board(HARDER), 1, Options("last", "single"), path) as saved:
        assert (saved.split.figures(), len(saved.split.subtrees())) == ((53, 57, 1115089), 1)


def test_a_file_of_version_1_is_resumed(tmp_path):
    header = b"{'descr': '<i4', 'fortran_order': False, 'shape': (2,), }".ljust(117) + b"\n"
    boards = np.array([[[1, 2], [0, 3]], [[0, 1], [3, 2]]], np.uint8)
    digest = hashlib.sha256(b"(2, 2, 2) last single\n" + bytes([1, 2, 0, 3, 0, 1, 3, 2])).digest()
    trailer = b"gridwit labels\1\0" + digest + struct.pack("<d", float("inf"))
    path = tmp_path / "labels.npy"
    path.write_bytes(b"\x93NUMPY\1\0v\0" + header + struct.pack("<2i", 1, -3) + trailer)
    with Labels(2, tile_digest(boards, Options("last", "single")), None, path) as labels:
        assert labels.distances.tolist() == [1, cluster.PENDING]


def test_blocks_are_labelled_and_their_file_is_kept(client, tmp_path):
    boards = ["AA.B/...B/..../....", "AABB/....", "AA.."] * 20
    output = tmp_path / "labels.npy"
    labels = cluster.block_distances(client, boards, output=output)
    assert labels.tolist() == np.load(output).tolist() == [2, -1, 1] * 20
    reports = []
    cluster.block_distances(client, boards, output=output, progress=reports.append)
    assert reports == [gridwit.Batch(60, 60)]
    with pytest.raises(ValueError, match="for other boards"):
        cluster.block_distances(client, boards, output=output, metric="step")


def test_the_digest_of_blocks_is_as_released(client, tmp_path):
    cluster.block_distances(client, ["AA."], output=tmp_path / "labels.npy")
    line = b'{"board":"AA.","goal":".AA","rules":"axis","metric":"slide"}'
    assert (tmp_path / "labels.npy").read_bytes()[-40:-8] == hashlib.sha256(line).digest()
