"""Read a list of foods as a person types it: commas, new lines, bullets or nothing in between."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from data.errors import LimitError
from data.foods.food import Food
from data.lines.inflection import fold, folded_words, plural
from data.lines.ingredient import Ingredient, unknown_key
from data.lines.reader import MAX_LINE_LENGTH, LineReader, line_reader
from data.lines.scanner import LEXICON, Mention, Scan, tidy

MAX_ITEMS = 500
_SEPARATOR = re.compile(r"(?:[;•|、，]|,(?!\d)|(?<!\d),|(?<=[^\W\d]{4})\.\s)(?![^()]{0,40}\))")
_NUMBERING = re.compile(r"^\s*(?:\d{1,3}[.)]\s|\[.?\]|[-*–—+]+(?!\d))")
_NOUNS = frozenset({"food", "unknown"})
# Foods that an earlier word often flavours, as in "cherry yogurt".
_TAKES_A_FLAVOUR = frozenset(
    {"sauce", "sweet", "drink", "fat", "stock", "baking", "dairy", "starch"}
)
_MOST_GUESSES = 3
_NEGATIONS = frozenset(map(fold, LEXICON["negations"].split()))
_SENTENCE_WORDS = _NEGATIONS | frozenset(map(fold, LEXICON["sentence_words"].split()))
_MOST_UNKNOWN_WORDS = 3


@dataclass(frozen=True, slots=True)
class Entry:
    """One item of a list. With `guesses`, it could as well be one of those, so ask."""

    ingredient: Ingredient
    guesses: tuple[str, ...] = ()

    @property
    def food(self) -> Food | None:
        """Cherry yogurt will not do for yogurt, and "butter or oil" is neither."""
        ingredient = self.ingredient
        is_one_food = sum(map(len, ingredient.needs)) == 1 and not ingredient.is_flavoured
        return ingredient.food if is_one_food else None

    @property
    def key(self) -> str:
        """Beans of an unknown sort count as beans, but are never merged with other beans."""
        return self.food.id if self.food and self.ingredient.understood else unknown_key(self.name)

    @property
    def is_only_a_name(self) -> bool:
        """False for a piece of a sentence, such as "out of milk"."""
        scan = line_reader().scanner.scan(self.ingredient.text)
        others = [
            word.key for word, role in zip(scan.words, scan.roles, strict=False) if role != "food"
        ]
        return (
            _SENTENCE_WORDS.isdisjoint(others)
            and scan.roles.count("unknown") <= _MOST_UNKNOWN_WORDS
        )

    @property
    def repairs(self) -> tuple[tuple[str, str], ...]:
        """The reader's, and wrong plurals such as "tomatos", which it understands as they are."""
        words = [word for word in self.ingredient.name.split() if word.lower().endswith("tos")]
        plurals = ((word, plural(word[:-1].lower())) for word in words)
        return self.ingredient.repairs + tuple(p for p in plurals if p[0].lower() != p[1])

    @property
    def name(self) -> str:
        """The cook's own words, with slips repaired and an emoji put into words."""
        name, food = self.ingredient.name, self.ingredient.food
        for typed, repaired in self.repairs:
            name = name.replace(typed, repaired)
        return food.name if food and not any(map(str.isalpha, name)) else name


def read_list(reader: LineReader, text: str) -> list[Entry]:
    entries: list[Entry] = []
    for line in text.splitlines():
        for piece in _SEPARATOR.split(_without_heading(reader, line)):
            piece = tidy(piece).rstrip(".!")
            scan = reader.scanner.scan(piece)
            if entries and _only_qualifies(scan):
                entries[-1] = _entry(reader, f"{entries[-1].ingredient.text}, {piece}")
            else:
                entries += _entries(reader, scan)
            if len(entries) > MAX_ITEMS:
                raise LimitError(f"That is more than {MAX_ITEMS} foods. Send a shorter list.")
    return entries


def _without_heading(reader: LineReader, line: str) -> str:
    """Drop "Cupboard:" and "from the market:", but not the food in "eggs: 6"."""
    line = _NUMBERING.sub("", line, count=1)
    _, colon, rest = line.partition(":")
    if not colon:
        return line
    after = reader.scanner.scan(tidy(rest))
    return line if after.words and _NOUNS.isdisjoint(after.roles) else rest


def _only_qualifies(scan: Scan) -> bool:
    """As the second piece does in "rice, 2 kg" and "onions, chopped"."""
    roles = set(scan.roles) - {"junk", "end"}
    return bool(roles) and roles <= {"number", "unit", "preparation", "times", "about", "and"}


def _entries(reader: LineReader, scan: Scan) -> Iterator[Entry]:
    for start, end in pairwise([0, *_boundaries(reader, scan), len(scan.words)]):
        while start < end and scan.roles[start] in ("and", "plus", "slash", "junk"):
            start += 1
        if any(word.key[0].isalpha() for word in scan.words[start:end]) or (
            "food" in scan.roles[start:end]
        ):
            yield _entry(reader, scan.excerpt(start, end))


def _boundaries(reader: LineReader, scan: Scan) -> list[int]:
    """Where one item ends and the next begins, within a piece that has no commas."""
    roles = scan.roles
    end = next((at for at, role in enumerate(roles) if role in ("open", "stop", "or")), len(roles))
    joins = [
        at
        for at, role in enumerate(roles)
        if role in ("and", "plus", "slash")
        and not _NOUNS.isdisjoint(roles[:at])
        and not _NOUNS.isdisjoint(roles[at:])
        and roles[:at].count("open") == roles[:at].count("close")
        and roles[at - 1] != "descriptor"
    ]
    mentions = [mention for mention in _with_repairs(reader, scan) if mention.start < end]
    amounts_lead = bool(mentions) and "number" in roles[: mentions[0].start]
    for one, other in pairwise(mentions):
        gap = range(one.end, other.start)
        is_run = sum(m.food is not one.food for m in mentions) > 1 and not joins
        if not any(at in joins for at in gap) and _are_separate(scan, one, other, is_run):
            joins.append(_split_point(scan, gap, amounts_lead))
    return sorted(joins)


def _with_repairs(reader: LineReader, scan: Scan) -> list[Mention]:
    """Mentions, with misspelt foods among them."""
    mentions = list(scan.mentions)
    for at, word in enumerate(scan.words):
        if scan.roles[at] == "unknown" and len(scan.words) > 1:
            ingredient = reader.read(word.text)
            if ingredient.food and not reader.read(scan.excerpt(max(at - 1, 0), at + 1)).needs[1:]:
                mentions.append(Mention(at, at + 1, ingredient.food))
    whole = reader.read(scan.text) if len(mentions) > len(scan.mentions) else None
    if whole and whole.understood and len(set(whole.mentioned)) == 1:
        return mentions[:1]
    return sorted(mentions, key=lambda mention: mention.start)


def _are_separate(scan: Scan, one: Mention, other: Mention, is_run: bool) -> bool:
    first, second = one.food, other.food
    if first is second or first.parent == second.id or second.parent == first.id:
        return False
    last_word = scan.words[one.end - 1]
    is_emoji = [not word.key[0].isalnum() for word in (last_word, scan.words[other.start])]
    if any(is_emoji):
        return all(is_emoji)
    if "number" in scan.roles[one.end : other.start] or is_run:
        return True
    is_plural = last_word.text.lower().endswith("s")
    seasonings = ("aromatic", "herb", "spice", "vegetable")
    is_alike = first.kind in seasonings and second.kind in seasonings
    return is_plural or is_alike


def _split_point(scan: Scan, gap: range, amounts_lead: bool) -> int:
    """An amount between two foods goes with the second, unless this list writes amounts last."""
    numbers = [at for at in gap if scan.roles[at] == "number"]
    if not numbers or amounts_lead:
        return gap.start
    is_attached = scan.roles[numbers[0] - 1] == "times" or scan.roles[-2] in ("number", "unit")
    if not is_attached:
        return gap.start
    return max(at for at in gap if scan.roles[at] in ("number", "unit")) + 1


def _entry(reader: LineReader, text: str) -> Entry:
    if len(text) > MAX_LINE_LENGTH:
        raise LimitError("One item there is too long. Put commas between foods.")
    ingredient = reader.read(text)
    if ingredient.is_heading or not ingredient.name:
        ingredient = Ingredient(text, name=text, understood=False)
    name = ingredient.name
    meanings = LEXICON["ambiguous"].get(name.lower()) if ingredient.amount is None else None
    if meanings:
        return Entry(ingredient, tuple(meanings))
    named = list(dict.fromkeys(ingredient.mentioned))
    in_name = reader.scanner.scan(name).mentions if len(named) > 1 else []
    if len(in_name) == 2 and ingredient.food and _may_be_two(*(m.food for m in in_name)):
        scan = reader.scanner.scan(text)
        split = scan.mentions[0].end
        return Entry(
            replace(ingredient, needs=()),
            (f"{scan.excerpt(0, split)}, {scan.excerpt(split, len(scan.words))}",),
        )
    if ingredient.food is None:
        return Entry(ingredient, _spelling_guesses(reader, ingredient))
    return Entry(ingredient)


def _may_be_two(first: Food, second: Food) -> bool:
    is_related = first is second or first.parent == second.id or second.parent == first.id
    is_flavour = second.kind in _TAKES_A_FLAVOUR and first.kind in ("fruit", "nut", "herb", "spice")
    return not (is_related or is_flavour)


def _spelling_guesses(reader: LineReader, unknown: Ingredient) -> tuple[str, ...]:
    scan = reader.scanner.scan(unknown.text)
    guesses: dict[Food, str] = {}
    for at, word in enumerate(scan.words):
        for near in reader.speller.near(word.key) if scan.roles[at] == "unknown" else ():
            start, end = scan.span(at, at + 1)
            guess = reader.read(scan.text[:start] + near + scan.text[end:])
            if guess.food and guess.understood:
                guesses.setdefault(guess.food, guess.text)
    return tuple(guesses.values())[:_MOST_GUESSES]


def is_plain_list(text: str, entries: list[Entry]) -> bool:
    """Whether the text only names foods, so that adding them cannot reverse its sense."""
    labels = " ".join(line.partition(":")[0] for line in text.splitlines() if ":" in line)
    if "?" in text or not _NEGATIONS.isdisjoint(folded_words(labels)):
        return False
    known = sum(entry.ingredient.understood for entry in entries)
    return 0 < len(entries) <= 2 * known and all(entry.is_only_a_name for entry in entries)
