"""Messages that only name things: a list of foods, or a dish."""

from bot.conversation import requests
from bot.conversation.language.sentences.patterns import cue, says
from bot.conversation.requests import Request
from bot.conversation.turn import Turn
from data.lines.inflection import folded_words
from data.lines.lists import is_plain_list, read_list
from data.lines.reader import line_reader
from engine.query.names import Hit, search
from models.intents.sentence import Sentence

_LONGEST_NAME_WORDS = 8
_FEWEST_WORDS_OF_A_DISH = 3
_MOST_CANDIDATES = 4


def best_hit(turn: Turn, name: str) -> Hit | None:
    """The recipe whose title has every word of this name."""
    hits = search(turn.library.shelves(turn.kitchen), name, 1)
    return hits[0] if hits and hits[0].has_every_word else None


def exact_title(sentence: Sentence, turn: Turn) -> str | None:
    """The whole sentence, manners aside, if it is a recipe's name and more than a food's."""
    words = sentence[:-1] if sentence.words[-1:] == ("please",) else sentence
    if not 1 < len(words.tokens) <= _LONGEST_NAME_WORDS or says(words, "only_foods"):
        return None
    hit = best_hit(turn, words.typed)
    return words.typed if hit and hit.is_exact else None


def read_names(text: str, turn: Turn) -> Request | None:
    """Add only what is plainly a list: a question or a negation must never add food."""
    reader = line_reader()
    entries = read_list(reader, text)
    is_list = is_plain_list(text, entries)
    name = tuple(folded_words(entries[0].name)) if len(entries) == 1 else ()
    # "Hummus" is something to stock, but "egg fried rice" is something to cook.
    is_food = name and (
        entries[0].ingredient.amount
        or (name in reader.scanner.by_name and len(name) < _FEWEST_WORDS_OF_A_DISH)
    )
    is_short = 0 < len(folded_words(text)) <= _LONGEST_NAME_WORDS
    may_be_dish = is_short and "," not in text and "\n" not in text and not (is_list and is_food)
    if may_be_dish and (hit := best_hit(turn, text)) and (hit.is_exact or not is_list):
        return requests.FindRecipe(text)
    return requests.AddFoods(text) if is_list else None


def runs_without(sentence: Sentence, cue_name: str, *, bridged_by: str = "") -> list[Sentence]:
    """The runs of words that are left when a cue's words are struck out."""
    struck: set[int] = set()
    for found in cue(cue_name).finditer(sentence.masked):
        start = sentence.masked.count(" ", 0, found.start())
        struck.update(range(start, start + found[0].count(" ") + 1))
    spans: list[tuple[int, int]] = []
    for at in (at for at in range(len(sentence.words)) if at not in struck):
        gap = sentence.words[spans[-1][1] : at] if spans else None
        goes_on = gap is not None and all(bridged_by and cue(bridged_by).fullmatch(w) for w in gap)
        spans.append((spans.pop()[0] if goes_on else at, at + 1))
    return [sentence[start:end] for start, end in spans]


def dish_names(sentence: Sentence) -> list[str]:
    runs = runs_without(sentence, "not_a_dish", bridged_by="inside_a_dish")
    return [run.typed for run in runs[:_MOST_CANDIDATES]]


def dish_named(sentence: Sentence, turn: Turn) -> Hit | None:
    hits = (best_hit(turn, name) for name in dish_names(sentence))
    return max(filter(None, hits), default=None)
