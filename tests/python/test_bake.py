import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster

import tafoni
from support.programs import files_in

HILLS = tafoni.Recipe("terrain", elevation=np.random.default_rng(1).uniform(20, 300, (9, 9)), cell=256, spacing=1)


@pytest.fixture
def client(tmp_path):
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", scheduler_port=0,
                      dashboard_address="127.0.0.1:0", worker_dashboard_address="127.0.0.1:0",
                      local_directory=str(tmp_path / "dask")) as cluster, Client(cluster) as connected:
        yield connected


def test_a_cluster_gives_the_bytes_of_the_command_line(client, run):
    run("tafoni", "bake", "planet", "--method", "fractal", "--levels", "0..1", "-q", "-o", "alone/")
    shares = []
    report = tafoni.bake(tafoni.Recipe("planet", method="fractal"), "cluster", levels=(0, 1), client=client,
                         progress=lambda _, done: shares.append(done))
    assert (report.tiles, report.written, report.complete, shares[-1]) == (50, 50, True, 1)
    assert files_in("cluster") == files_in("alone")
    assert all(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def test_a_cluster_outlives_a_killed_worker(client):
    tafoni.bake(HILLS, "alone")
    victim = min(client.run(os.getpid).values())
    with ThreadPoolExecutor(1) as pool:
        baking = pool.submit(tafoni.bake, HILLS, "cluster", client=client, shards=4)
        while len(list(Path("cluster").glob("tiles/*/*/*.glb"))) < 8 and not baking.done():
            time.sleep(0.005)
        os.kill(victim, signal.SIGKILL)
        assert not Path("cluster/tileset.json").exists()
        assert baking.result().complete
    assert victim not in client.run(os.getpid).values()
    assert files_in("cluster") == files_in("alone")


def test_shards_and_resuming_give_the_same_bytes():
    def interrupt(stage, _):
        if stage == "baking":
            raise KeyboardInterrupt

    assert tafoni.bake(HILLS, "alone", format="tif").written == 85
    with pytest.raises(KeyboardInterrupt):
        tafoni.bake(HILLS, "parts", format="tif", threads=1, progress=interrupt)
    assert 0 < tafoni.bake(HILLS, "parts", format="tif", dry_run=True).missing < 85
    reports = [tafoni.bake("parts/recipe.toml", "parts", format="tif", shard=(index, 3)) for index in (2, 0, 1)]
    assert [report.complete for report in reports] == [False, False, True]
    assert files_in("parts") == files_in("alone")
    with pytest.raises(tafoni.BadValue, match="another recipe"):
        tafoni.bake(HILLS, "parts", format="tif", seed=2)


def test_memory_does_not_grow_with_the_tiles():
    def peak(samples):
        process = subprocess.Popen([Path(os.environ["TAFONI_PROGRAMS"], "tafoni"), "bake", "terrain", "-q",
                                    "--origin=0,0", "--spacing=4", f"--samples={samples}", "--format=tif",
                                    "--threads=1", f"--output={samples}/"])
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return usage.ru_maxrss

    assert peak(8193) < 1.1 * peak(4097)
