"""Baking: writing a terrain or a planet as a pyramid of tiles, on this machine's threads or on a Dask cluster.

A shard is a run of neighbouring tiles that can be baked on its own. "I/N" names shard I of N, counting from 0.
"""

import copy
import dataclasses
import importlib
import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ._errors import BadOutput, BadValue
from ._handles import Handle, Path, encoded
from ._recipe import Recipe
from ._result import Result
from ._settings import Setting, settings_of
from ._views import facts_in
from ._work import Progress, Work, warn

if TYPE_CHECKING:
    from distributed import Client

# Enough shards that a slow or lost one costs little, and few enough that setting up the terrain for each does too.
_SHARDS_PER_THREAD = 4


@dataclass(frozen=True)
class BakeReport:
    """What a bake planned, and what it wrote."""

    levels: tuple[float, float]
    """The first and last level of the pyramid. Level 0 is the coarsest."""
    spacing: float
    """Metres between the samples of the finest level."""
    tiles: int
    missing: int
    """The number of tiles that the folder lacked at the start."""
    estimated_bytes: float
    written: int
    """The number of tiles that this call wrote. `bytes` is their size."""
    bytes: float
    complete: bool
    """Whether the folder now holds every shard's tiles, and their index."""


@dataclass(frozen=True)
class _Job:
    """A bake's inputs, which can be pickled and sent to a worker."""

    recipe: Recipe
    folder: str
    options: dict[str, Setting]

    def run(self, work: Work, is_quiet: bool = False, **more: Setting) -> BakeReport:
        arguments = self.recipe._handle, encoded(self.folder), *settings_of({**self.options, **more})
        data = work.run(lambda context: Handle("data", "bake", *arguments, context), None if is_quiet else warn)
        facts: dict[str, Any] = facts_in(data)[0]
        return BakeReport(**{field.name: facts[field.name] for field in dataclasses.fields(BakeReport)})


def _bake_shard(shard: str, job: _Job, limits: Work) -> BakeReport:
    return job.run(limits, is_quiet=True, shard=shard)


def _on_cluster(job: _Job, client: Any, shards: int | None, work: Work) -> BakeReport:
    """Plans the bake here, bakes its shards on the client's workers, and checks that their tiles arrived."""
    # Dask is optional, so it is imported only when a client is given.
    as_completed = importlib.import_module("distributed").as_completed

    plan = job.run(work, dry_run=True)
    count = min(plan.tiles, shards or _SHARDS_PER_THREAD * max(1, sum(client.nthreads().values())))
    names = [f"{index}/{count}" for index in range(count if plan.missing else 0)]
    # Dask expects a task to use one thread.
    limits = Work(work.threads or 1, work.memory)
    # The job is sent as a task of its own, so that any array of heights travels once to each worker, and survives the
    # loss of a worker.
    sent = client.submit(copy.copy, job, pure=False)
    futures = client.map(_bake_shard, names, job=sent, limits=limits, pure=False)
    done: list[BakeReport] = []
    try:
        for future in as_completed(futures):
            done.append(future.result())
            if work.progress:
                work.progress("baking", len(done) / count)
    finally:
        client.cancel(futures)
    if job.run(work, is_quiet=True, dry_run=True).missing:
        raise BadOutput(f"The workers' tiles are not in {job.folder}. Name a folder that all of them share with this "
                        "machine.")
    # The last shard writes the index of tiles. Shards that end together may each leave it to the other, and then one
    # more run here writes it.
    complete = any(report.complete for report in done) or job.run(work, is_quiet=True).complete
    return dataclasses.replace(plan, written=sum(report.written for report in done),
                               bytes=sum(report.bytes for report in done), complete=complete)


def bake(recipe: Recipe | Result | Path, folder: Path, /, *, format: str = "3dtiles",
         levels: int | tuple[int, int] | str | None = None, shard: tuple[int, int] | str | None = None,
         dry_run: bool = False, client: "Client | None" = None, shards: int | None = None, threads: int | None = None,
         memory: int | str | None = None, progress: Progress | None = None, **parameters: Setting) -> BakeReport:
    """Writes the tiles of a terrain's area or of a planet, as `tafoni bake` does. A second call resumes the work.

    With a Dask `client`, its workers bake `shards` runs of neighbouring tiles, by default four for each of their
    threads. They need this package, and the same folder and inputs at the same paths. `dry_run` only counts.
    Other keywords override the recipe.
    """
    if (shard is not None and client is not None) or (shards is not None and (client is None or shards < 1)):
        raise BadValue("Give a client, with 1 or more shards if you wish, or else one shard=(I, N) to bake here.")
    if not os.fspath(folder):
        raise BadValue("The folder's name is empty. Name one for the tiles, such as tiles/.")
    given = Recipe._from(recipe._given if isinstance(recipe, Result) else recipe)
    job = _Job(given.replace(**parameters), os.path.abspath(folder), {"format": format, "levels": levels})
    work = Work(threads, memory, progress)
    if client is not None and not dry_run:
        return _on_cluster(job, client, shards, work)
    part = shard if isinstance(shard, str) else "/".join(map(str, shard or (0, 1)))
    return job.run(work, dry_run=dry_run, shard=part)
