"""The tagger: within BBC Good Food, across collections, and against the length trap."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.difficulty.corpora import at, folds, labelled, print_scores
from benchmarks.halves import is_for_tuning
from data.recipes.recipe import Recipe
from models.difficulty.features import Floats
from models.difficulty.tagger import Tagger
from models.difficulty.topics import logistic_regression
from models.difficulty.training import is_harder, strongest_features, train

Scorer = Callable[[Sequence[Recipe]], Floats]
_CHAT = (
    "My grandmother swore by this, and honestly I have never found a reason to argue with her.",
    "There is no hurry at this point, so put some music on and enjoy the smell of the kitchen.",
    "If the children are about, this is the moment when they usually come to ask about dinner.",
    "Readers often write to me about this stage, but I promise that you cannot really go wrong.",
)
_ASIDES = re.compile(r"\([^)]*\)|\b(?:until|so that|so it|if you|making sure)\b[^,.]*")
_SMALL_WORDS = re.compile(r"\b(?:the|a|an|then|and|it|them|of|some|all|about|\w+ly)\b ?", re.I)


def chatty(recipe: Recipe) -> Recipe:
    """The same work, with two steps of chatter after each real one."""
    steps = [
        text
        for at, step in enumerate(recipe.steps)
        for text in (step, _CHAT[at % 2], _CHAT[2 + at % 2])
    ]
    return replace(recipe, steps=tuple(steps))


def terse(recipe: Recipe) -> Recipe:
    """The same work, in one step, without asides or small words."""
    return replace(recipe, steps=(_SMALL_WORDS.sub("", _ASIDES.sub("", " ".join(recipe.steps))),))


def _lengths(recipes: Sequence[Recipe]) -> Floats:
    parts = [(recipe.ingredients, recipe.steps) for recipe in recipes]
    counts = [[n for p in both for n in (len(p), len(" ".join(p).split()))] for both in parts]
    return np.asarray(np.log1p(counts), float)


def length_alone(recipes: Sequence[Recipe]) -> Scorer:
    """Lines and words of ingredients, and of steps."""
    model = logistic_regression(l1_ratio=0).fit(_lengths(recipes), is_harder(recipes))
    return lambda others: np.asarray(model.predict_proba(_lengths(others))[:, 1])


def _scorer(tagger: Tagger) -> Scorer:
    return lambda recipes: np.array([tag.score for tag in tagger.tag(recipes)])


def fold_taggers(recipes: Sequence[Recipe]) -> list[Tagger]:
    return [train(at(recipes, fitted)).tagger for fitted, _ in folds(recipes)]


def _held_out(recipes: Sequence[Recipe], scorers: Sequence[Scorer]) -> Floats:
    scores = np.zeros(len(recipes))
    for (_, held), scorer in zip(folds(recipes), scorers, strict=True):
        scores[held] = scorer(at(recipes, held))
    return scores


def _report_calibration(recipes: Sequence[Recipe], scores: Floats) -> None:
    labels = is_harder(recipes)
    weights = np.where(labels, 1 / labels.mean(), 1 / (1 - labels.mean()))
    bins = np.minimum(scores * 5, 4).astype(int)
    said, seen = (
        np.bincount(bins, weights * x) / np.bincount(bins, weights) for x in (scores, labels)
    )
    pairs = ", ".join(f"{a:.2f} → {b:.2f}" for a, b in zip(said, seen, strict=True))
    print(f"  Mean score → share harder, classes weighted alike: {pairs}")


def _report_collections(data: Path, bbc: Sequence[Recipe], tagger: Tagger) -> None:
    wikibooks = labelled(data / "recipes/wikibooks.json.gz")
    jamie = labelled(data / "recipes/jamie-oliver")
    unseen = [recipe for recipe in wikibooks if not is_for_tuning(recipe.title)]
    tests = {"Wikibooks": wikibooks, "its reporting half": unseen, "Jamie Oliver": jamie}
    print("Trained on BBC Good Food and the cookbook: AUC of the tagger, and of length alone")
    for name, recipes in tests.items():
        scorers = _scorer(tagger), length_alone(bbc)
        aucs = (roc_auc_score(is_harder(recipes), scorer(recipes)) for scorer in scorers)
        print(f"  {name} ({len(recipes)}): " + ", ".join(f"{auc:.3f}" for auc in aucs))
    within = _held_out(wikibooks, list(map(_scorer, fold_taggers(wikibooks))))
    across = _scorer(train(wikibooks).tagger)(bbc)
    print("Trained on Wikibooks and the cookbook: AUC")
    print(f"  Wikibooks, cross-validated: {roc_auc_score(is_harder(wikibooks), within):.3f}")
    print(f"  BBC Good Food: {roc_auc_score(is_harder(bbc), across):.3f}")


def report(data: Path, bbc: Sequence[Recipe], taggers: Sequence[Tagger]) -> None:
    labels = is_harder(bbc)
    ours = list(map(_scorer, taggers))
    lengths = [length_alone(at(bbc, fitted)) for fitted, _ in folds(bbc)]
    print(f"BBC Good Food: {len(bbc):,} distinct recipes, {labels.sum()} of them harder")
    scores = _held_out(bbc, ours)
    print_scores("Larder's tagger", labels, scores)
    print_scores("Length alone", labels, _held_out(bbc, lengths))
    print_scores("Tagger, no steps", labels, _held_out([replace(r, steps=()) for r in bbc], ours))
    _report_calibration(bbc, scores)
    print("The same, with harder recipes made terse and easy ones chatty")
    traps = [(chatty if recipe.difficulty == "easy" else terse)(recipe) for recipe in bbc]
    print_scores("Larder's tagger", labels, _held_out(traps, ours))
    print_scores("Length alone", labels, _held_out(traps, lengths))
    tagger = train(bbc).tagger
    _report_collections(data, bbc, tagger)
    effects = [f"{name} {effect:+.2f}" for name, effect in strongest_features(tagger, bbc)]
    print(f"Log odds for one standard deviation\n  Harder: {', '.join(effects[:-13:-1])}")
    print(f"  Easier: {', '.join(effects[:8])}", flush=True)
