"""SimRank (Jeh and Widom, 2002) on a graph that links each recipe to its cuisine and its foods.

Call cuisines and foods the attributes. The graph is bipartite, so an attribute is never similar to
a recipe, and two steps of the recurrence lead from attributes back to attributes. With P and Q the
row-normalised links from attributes and from recipes:

    recipes    = decay * Q S Q' + diag(d),  where d restores each recipe's similarity to itself
    attributes = decay * P recipes P' = decay^2 * (PQ) S (PQ)' + decay * P diag(d) P'

Only the diagonal of Q S Q' is needed, so no recipe-by-recipe matrix is ever built.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

DECAY = 0.8
TOLERANCE = 1e-4
Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class SimRank:
    labels: list[str]
    degrees: NDArray[np.intp]  # (attributes,): how many recipes have each
    scores: Matrix  # (attributes, attributes), ones on the diagonal
    # The part of each score that comes from pairs of different recipes. Its diagonal says how
    # alike one attribute's own recipes are.
    between_recipes: Matrix


def _pairs(links: csr_array) -> csr_array:
    """(recipes, attributes squared): ones for each ordered pair of a recipe's attributes."""
    counts, width = np.diff(links.indptr), links.shape[1]
    starts = np.concatenate([[0], np.cumsum(counts**2)])
    partners = np.repeat(counts, counts)
    firsts = np.repeat(links.indices, partners)
    block_starts = np.cumsum(partners) - partners
    shifts = np.repeat(np.repeat(links.indptr[:-1], counts) - block_starts, partners)
    columns = firsts * width + links.indices[np.arange(len(firsts)) + shifts]
    return csr_array((np.ones(len(columns)), columns, starts), (len(counts), width**2))


def simrank(
    recipes: Sequence[Collection[str]], decay: float = DECAY, tolerance: float = TOLERANCE
) -> SimRank:
    """Each recipe is its distinct attributes. Every score ends within `tolerance` of its limit."""
    recipes = [recipe for recipe in recipes if recipe]
    labels = sorted({label for recipe in recipes for label in recipe})
    column_of = {label: column for column, label in enumerate(labels)}
    sizes = np.array([len(recipe) for recipe in recipes])
    columns = np.array([column_of[label] for recipe in recipes for label in recipe])
    links = csr_array((np.ones(len(columns)), columns, np.concatenate([[0], np.cumsum(sizes)])))
    degrees = np.bincount(columns)
    pairs = _pairs(links)
    two_steps = (pairs.T @ (1 / sizes)).reshape(len(labels), -1) / degrees[:, None]
    per_pair = decay / np.outer(degrees, degrees)

    scores = np.eye(len(labels))
    # Each round shrinks the error by decay squared, which bounds it by the last change.
    enough = tolerance * (1 - decay**2) / decay**2
    while True:
        restoring = 1 - decay * (pairs @ scores.ravel()) / sizes**2
        updated = decay**2 * (two_steps @ scores @ two_steps.T)
        updated += per_pair * (pairs.T @ restoring).reshape(scores.shape)
        own = updated.diagonal().copy()
        np.fill_diagonal(updated, 1)
        change, scores = np.abs(updated - scores).max(), updated
        if change <= enough:
            break
    between = scores - per_pair * (links.T @ links).toarray()
    np.fill_diagonal(between, own - decay / degrees)
    return SimRank(labels, degrees, scores, between)
