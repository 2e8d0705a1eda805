"""The cook's level: how answers move it, and what it does to a ranking."""

from typing import Literal

import numpy as np

from data.kitchen import Skill
from engine.catalogue.shelf import Shelf
from engine.query.ranker import Values

Feeling = Literal["too easy", "right", "too hard"]
# Each is at home with the difficulty in the same place of DIFFICULTIES.
LEVELS = ("beginner", "confident", "ambitious")
_USUAL_REACH = 1.5
# Where an answer puts the cook's reach, counted from the level of the dish.
_REACH_SHOWN: dict[Feeling, float] = {"too easy": 1.5, "right": 0.5, "too hard": -0.5}
_SHARE_MOVED = 0.4
_RUN_FOR_A_STEP_UP = 3
# What /cook adds for an easy, a moderate and a challenging dish, at each level.
_FIT = np.array([[0, -0.5, -1.0], [0, 0.05, -0.5], [0, 0.2, 0.3]], np.float32)


def level_of(skill: Skill) -> int | None:
    """A place in LEVELS, or None until the cook has said anything."""
    return None if skill.reach is None else int(skill.reach)


def at_level(level: int | None) -> Skill:
    return Skill() if level is None else Skill(level + 0.5)


def after_cooking(skill: Skill, dish_level: int, feeling: Feeling) -> Skill:
    """Only "too hard" lowers the level: enjoying an easy dish says nothing against a cook."""
    reach = _USUAL_REACH if skill.reach is None else skill.reach
    move = _SHARE_MOVED * (dish_level + _REACH_SHOWN[feeling] - reach)
    reach += min(move, 0) if feeling == "too hard" else max(move, 0)
    return Skill(
        round(min(max(reach, 0), len(LEVELS) - 0.1), 2),
        skill.too_easy_run + 1 if feeling == "too easy" else 0,
    )


def is_due_a_step_up(skill: Skill) -> bool:
    return skill.too_easy_run > 0 and skill.too_easy_run % _RUN_FOR_A_STEP_UP == 0


def is_a_stretch(skill: Skill, dish_level: int) -> bool:
    level = level_of(skill)
    return level is not None and dish_level > level


def level_fit(shelf: Shelf, skill: Skill) -> Values | float:
    """What to add to each recipe's rank value."""
    level = level_of(skill)
    return 0.0 if level is None else _FIT[level].take(shelf.level)
