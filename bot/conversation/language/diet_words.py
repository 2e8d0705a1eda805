"""Read a diet as people type it: "vegan, no peanuts", "coeliac", "allergic to prawns"."""

import re

from rapidfuzz import process
from rapidfuzz.distance import OSA

from data.foods.food import ALLERGENS
from data.kitchen import Diet
from data.lines.inflection import folded_words
from data.lines.lists import read_list
from data.lines.reader import line_reader

_STYLE_WORDS = {
    "vegetarian|veggie|veg|pure veg|eggetarian|jain|meat|meatless": "vegetarian",
    "vegan|plant based|animal product": "vegan",
    "pescatarian|pescetarian": "pescatarian",
    "pork|pig": "no pork",
    "alcohol|booze|teetotal": "no alcohol",
    "halal|muslim": "no pork|no alcohol",
}
_ALLERGEN_WORDS = {allergen.replace("_", " "): allergen for allergen in ALLERGENS} | {
    "nut": "peanut|tree_nut",
    "treenut": "tree_nut",
    "groundnut|monkey nut": "peanut",
    "shellfish|shell fish": "crustacean|mollusc",
    "seafood|sea food": "crustacean|mollusc|fish",
    "mollusk": "mollusc",
    "dairy|lactose|cow milk|dairy product|df": "milk",
    "wheat|coeliac|celiac|gf": "gluten",
    "soya|soybean|soya bean|soy bean": "soy",
    "sulfite|sulphur dioxide|sulfur dioxide": "sulphite",
    "sesame seed": "sesame",
    "lupine": "lupin",
}
_DIETS = {
    phrase: Diet(**{part: frozenset(values.split("|"))})
    for part, table in (("styles", _STYLE_WORDS), ("allergens", _ALLERGEN_WORDS))
    for phrases, values in table.items()
    for phrase in phrases.split("|")
}
_FILLER = re.compile(
    r"\b(?:no|not|non|avoid\w*|without|exclude|add|set|allerg\w*|intoleran\w*|to|free|diet|only|i|am|i['’]?m"
    r"|is|are|an?|all|any|please|strict\w*|severe\w*|eat|can['’]?t|don['’]?t|have|has|also|disease)\b|[-_:]",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[,;/&+.\n]|\b(?:and|or|nor|with|but)\b", re.IGNORECASE)
_MOST_PIECES = 60


def _named_diet(phrase: str) -> Diet | None:
    typos = 2 if len(phrase) > 8 else 1 if len(phrase) > 5 else 0
    found = process.extractOne(phrase, list(_DIETS), scorer=OSA.distance, score_cutoff=typos)
    is_other_food = found and found[1] and (phrase,) in line_reader().scanner.by_name
    return _DIETS[found[0]] if found and not is_other_food else None


def read_diet(text: str) -> tuple[Diet, tuple[str, ...]]:
    """The diet, and the words that name neither a diet nor a known food."""
    diet, unknown = Diet(), []
    is_allergy = "allerg" in text.lower()
    pieces = [" ".join(_FILLER.sub(" ", piece).split()) for piece in _SEPARATOR.split(text)]
    pieces = list(filter(None, pieces))
    unknown += pieces[_MOST_PIECES:]
    del pieces[_MOST_PIECES:]
    for piece in pieces:  # grows while it is read
        words = folded_words(piece)
        is_one_food = tuple(words) in line_reader().scanner.by_name
        if named := _named_diet(" ".join(words)):
            diet |= named
        elif not is_one_food and (split := _split_off_diet(piece)):
            pieces += split
        else:
            for entry in read_list(line_reader(), piece):
                # "Penuts", once repaired, is the allergen and not a second rule beside it.
                if entry.repairs and (named := _DIETS.get(" ".join(folded_words(entry.name)))):
                    diet |= named
                    continue
                foods = entry.ingredient.mentioned
                diet |= Diet(avoided=frozenset(food.id for food in foods))
                # Someone allergic to prawns or cashews is kept from the whole group.
                if is_allergy and len(foods) == 1 and foods[0].kind in ("nut", "seafood"):
                    diet |= Diet(allergens=foods[0].contains & ALLERGENS)
                unknown += [] if foods else [entry.name]
    return diet, tuple(unknown)


def _split_off_diet(piece: str) -> list[str]:
    """ "vegan tree nuts mushrooms" has no commas."""
    words = piece.split()
    for length in (2, 1):
        for start in range(len(words) - length + 1) if len(words) > length else ():
            phrase = " ".join(words[start : start + length])
            if " ".join(folded_words(phrase)) in _DIETS:
                rest = (" ".join(words[:start]), " ".join(words[start + length :]))
                return [phrase, *filter(None, rest)]
    return []
