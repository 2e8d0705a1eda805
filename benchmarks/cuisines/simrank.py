"""SimRank's speed, answer and memory, on the flavor network's own graph."""

import multiprocessing
import random
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import networkx
import numpy as np

from models.cuisines.examples import flavor_network_rows
from models.cuisines.graph import CUISINE_MARK
from models.cuisines.simrank import DECAY, TOLERANCE, simrank

_COMPARED_RECIPES = 3000


def _recipes(data: Path) -> list[set[str]]:
    rows = flavor_network_rows(data / "cuisines/flavor-network")
    return [{CUISINE_MARK + label, *foods} for label, *foods in rows]


def report_against_networkx(data: Path) -> None:
    recipes = random.Random(0).sample(_recipes(data), _COMPARED_RECIPES)
    started = time.process_time()
    ours = simrank(recipes)
    our_seconds = time.process_time() - started
    graph = networkx.Graph((at, label) for at, recipe in enumerate(recipes) for label in recipe)
    started = time.process_time()
    theirs = networkx.simrank_similarity(graph, importance_factor=DECAY, tolerance=TOLERANCE)
    their_seconds = time.process_time() - started
    scores = np.array([[theirs[first][second] for second in ours.labels] for first in ours.labels])
    print(
        f"SimRank on {len(recipes):,} recipes, CPU time: {our_seconds:.3f} s against networkx's "
        f"{their_seconds:.1f} s, {their_seconds / our_seconds:.0f} times as fast; "
        f"largest difference {np.abs(scores - ours.scores).max():.1e}"
    )


def _run_on_everything(data: Path) -> str:
    recipes = _recipes(data)
    started = time.process_time()
    simrank(recipes)
    seconds = time.process_time() - started
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"SimRank on {len(recipes):,} recipes: {seconds:.1f} s, peak memory {megabytes:.0f} MB"


def report_whole_graph(data: Path) -> None:
    """In a fresh process, so that the peak is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        print(pool.submit(_run_on_everything, data).result())
