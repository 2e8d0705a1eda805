"""Which foods count as nodes of the graph, and which are only other names for one another."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from data.foods.food_table import food_table
from data.foods.swaps import swap_table
from data.lines.inflection import folded_words
from models.cuisines.examples import Example

CUISINE_MARK = "#"  # sorts before every food's id, so cuisines are the first attributes
_LEAST_RECIPES = 6
# These are in everything, or are not there for their taste.
_UNTELLING = frozenset({
    "baking_powder", "bicarbonate_of_soda", "black_pepper", "cooking_spray", "cornflour",
    "cream_of_tartar", "food_colouring", "gelatine", "ice", "oil", "plain_flour", "salt",
    "self_raising_flour", "sugar", "water", "yeast",
})  # fmt: skip
# Nobody shops for these: their kinds are too unlike one another.
_TOO_GENERAL = frozenset({
    "berries", "citrus_fruit", "cooked_meat", "dried_fruit", "fruit", "fruit_juice", "herbs",
    "leafy_greens", "meat", "mince", "nut", "offal", "oily_fish", "root_vegetables", "seafood",
    "seasoning_mix", "shellfish", "syrup", "vegetables",
})  # fmt: skip


@lru_cache(maxsize=4096)
def nodes_of(food_id: str) -> tuple[str, ...]:
    """The food, its parents, and its one source if it is named after it, as lemon juice is."""
    foods = food_table()
    food = foods[food_id]
    if food.kind == "nonfood" or food.parent in _UNTELLING - {"oil"}:
        return ()
    sources = [key for key in food.made_from[:1] if _is_named_after(food_id, key)]
    keys = [key for each in (food_id, *sources) for key in foods.lineage(each)]
    return tuple(k for k in dict.fromkeys(keys) if k not in _UNTELLING | _TOO_GENERAL)


def _is_named_after(food_id: str, other_id: str) -> bool:
    own, other = (set(folded_words(food_table()[key].name)) for key in (food_id, other_id))
    return other <= own


def food_nodes(examples: Sequence[Example]) -> list[set[str]]:
    """Each example's foods, leaving out those too rare to say anything about."""
    recipes = [{node for key in e.food_ids for node in nodes_of(key)} for e in examples]
    counts = Counter(node for recipe in recipes for node in recipe)
    return [{node for node in recipe if counts[node] >= _LEAST_RECIPES} for recipe in recipes]


def with_cuisines(examples: Sequence[Example], recipes: Iterable[set[str]]) -> list[set[str]]:
    return [
        {CUISINE_MARK + example.cuisine, *nodes} if example.cuisine else nodes
        for example, nodes in zip(examples, recipes, strict=True)
    ]


def are_synonyms(first: str, second: str) -> bool:
    """Kinds of one food, one named after the other, or each other's substitutes."""
    return (
        not set(nodes_of(first)).isdisjoint(nodes_of(second))
        or food_table()[first].kind == food_table()[second].kind == "cheese"
        or _is_named_after(first, second)
        or _is_named_after(second, first)
        or _can_be_replaced(first, second)
        or _can_be_replaced(second, first)
    )


def _can_be_replaced(food_id: str, by: str) -> bool:
    swaps = swap_table().get(food_id, ())
    return any(len(swap.use) == 1 and by in nodes_of(swap.use[0]) for swap in swaps)


def distinct(food_ids: Iterable[str], count: int, unlike: Iterable[str] = ()) -> list[str]:
    """The first `count` that are still in the table, and no synonym of one before."""
    kept, unlike = list[str](), list(unlike)
    for key in food_ids:
        if len(kept) == count:
            break
        if key in food_table() and not any(are_synonyms(key, k) for k in (*unlike, *kept)):
            kept.append(key)
    return kept
