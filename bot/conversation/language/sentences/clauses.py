"""Cut a sentence into clauses, and say what each reports about its foods."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from bot.conversation.language.days import read_day
from bot.conversation.language.places import writes_month_first
from bot.conversation.language.sentences.patterns import cue, says
from data.kitchen import Dates, Kitchen
from data.lines.lists import read_list
from data.lines.reader import line_reader
from models.intents.sentence import FOOD, Sentence

# "listed" is foods alone, which take their sense from a neighbour. "unsaid" has no cue.
Sense = Literal[
    "add", "remove", "set", "date", "thaw", "denied", "planned", "foreign", "listed", "unsaid"
]
VETOES = ("denied", "planned", "foreign")
_LONGEST_DAY_WORDS = 5
_MOST_CLAUSE_WORDS = 40


@dataclass(frozen=True)
class Clause:
    sentence: Sentence
    join: str = ""  # the word or mark before it
    sense: Sense = "unsaid"
    dates: Dates = field(default_factory=Dates)
    is_total: bool = False  # its amounts are all that there is

    @property
    def foods(self) -> str:
        """With a brand's unknown name, which the list reader keeps."""
        return self.sentence.typed if _is_branded(self.sentence) else self.sentence.foods

    @property
    def has_food(self) -> bool:
        return FOOD in self.sentence.words


def split_clauses(sentence: Sentence) -> Iterator[Clause]:
    start, join, is_join = 0, "", cue("join").fullmatch
    for at, word in enumerate((*sentence.words, ".")):
        if is_join(word):
            if start < at:
                yield from _unpunctuated(sentence[start:at], join)
            join = word if start < at or cue("loose_join").fullmatch(join) else join
            start = at + 1


def _unpunctuated(piece: Sentence, join: str) -> Iterator[Clause]:
    """ "Used the milk bought eggs" is two clauses."""
    start = 0
    for found in cue("new_clause").finditer(piece.masked):
        at = piece.masked.count(" ", 0, found.start())
        if FOOD in piece.words[start:at] and FOOD in piece.words[at:]:
            yield Clause(piece[start:at], join)
            start, join = at, "."
    yield Clause(piece[start:], join)


def find_day(sentence: Sentence, kitchen: Kitchen, *, is_past: bool = False) -> date | None:
    """The day named by the longest run of words that names one."""
    words, month_first = sentence.words[:_MOST_CLAUSE_WORDS], writes_month_first(kitchen.zone)
    for length in range(min(_LONGEST_DAY_WORDS, len(words)), 0, -1):
        for start in reversed(range(len(words) - length + 1)):
            run = words[start : start + length]
            if FOOD not in run and (
                day := read_day(
                    " ".join(run), kitchen.today, is_past=is_past, month_first=month_first
                )
            ):
                return day
    return None


def has_amount(sentence: Sentence) -> bool:
    return any(entry.ingredient.amount for entry in read_list(line_reader(), sentence.foods))


def _is_branded(words: Sentence) -> bool:
    """ "Linda McCartney sausages", but not "Dave nicked eggs"."""
    brand = words.strange_words
    return bool(brand) and words.words == (*brand, FOOD) and not brand[-1].endswith("ed")


def is_list_item(words: Sentence) -> bool:
    if (found := says(words, "roughly")) and has_amount(words):
        before, _, after = words.around(found)
        words = before + after
    return FOOD in words.words and bool(says(words, "only_foods") or _is_branded(words))


def with_sense(clause: Clause, kitchen: Kitchen) -> Clause:
    words = clause.sentence
    if len(words.tokens) > _MOST_CLAUSE_WORDS:
        return clause
    if is_list_item(words):
        return replace(clause, sense="listed")
    if says(words, "someone_elses") and not says(words, "given"):
        return replace(clause, sense="foreign")
    is_lacking = says(words, "lacking") and not says(words, "at_the_shop")
    if says(words, "negation") and not is_lacking:
        return replace(clause, sense="denied")
    dates = _dates(words, kitchen)
    if says(words, "plan") and not (dates.use_by or dates.best_before):
        return replace(clause, sense="planned")
    sense: Sense = "remove" if is_lacking else _action(words, dates)
    is_total = bool(says(words, "stocktaking")) and not says(words, "on_top")
    sense = "add" if is_total and sense == "unsaid" else sense
    return replace(clause, sense=sense, dates=dates, is_total=is_total)


def _action(words: Sentence, dates: Dates) -> Sense:
    if says(words, "thawed"):
        return "thaw"
    if replace(dates, bought=None) != Dates():
        return "add" if says(words, "purchased") else "date"
    if says(words, "given"):
        return "add"
    if says(words, "amount_left") and has_amount(words):
        return "set"
    return "remove" if says(words, "removed") else "add" if says(words, "added") else "unsaid"


def _dates(words: Sentence, kitchen: Kitchen) -> Dates:
    today = kitchen.today
    frozen = today if says(words, "frozen") else None
    if says(words, "opened"):
        return Dates(opened=find_day(words, kitchen, is_past=True) or today, frozen=frozen)
    if says(words, "best_before"):
        return Dates(best_before=find_day(words, kitchen), frozen=frozen)
    if says(words, "use_by"):
        return Dates(use_by=find_day(words, kitchen), frozen=frozen)
    bought = find_day(words, kitchen, is_past=True) if says(words, "days_ago") else None
    return Dates(bought=bought, frozen=frozen)
