"""Read the limits of one request, as in "chicken, no mushrooms, under 20 minutes"."""

from collections.abc import Iterator
from dataclasses import fields, replace

from bot.conversation.language.counts import value_of
from bot.conversation.language.diet_words import read_diet
from bot.conversation.language.flavour_words import take_cuisines
from bot.conversation.language.sentences.patterns import cue, says
from bot.conversation.views.flavours import scope_labels
from bot.conversation.views.wording import diet_rules, duration, listed
from data.kitchen import Diet, Kitchen, Wish
from data.lines.ingredient import unknown_key
from data.lines.lists import read_list
from data.lines.reader import line_reader
from data.recipes.recipe import COURSES, Course
from engine.pantry.supply import food_name
from models.difficulty.equipment import EQUIPMENT, equipment_bits
from models.intents.sentence import FOOD, Sentence

QUICK_MINUTES = 30
_MOST_WORDS = 120
_HEAT = ("oven", "hob", "grill", "microwave")
_OTHER_NAMES = {
    "pudding": "dessert",
    "something sweet": "dessert",
    "brunch": "breakfast",
    "nashta": "breakfast",
    "gas": "hob",
}


def wanted_and_not(sentence: Sentence) -> tuple[Sentence, Sentence]:
    """The words that ask for something, and those under a "no" or a "without"."""
    parts = {True: sentence[:0], False: sentence[:0]}
    for part, is_wanted in _scopes(sentence[:_MOST_WORDS]):
        parts[is_wanted] += part
    return parts[True], parts[False]


def _scopes(rest: Sentence) -> Iterator[tuple[Sentence, bool]]:
    while found := says(rest, "without"):
        before, word, rest = rest.around(found)
        yield before, not (says(rest, "not_that") and FOOD in before.words)  # "had rice, not that"
        yield word, True
        ends = (rest.around(end)[0] for end in cue("with").finditer(rest.masked))
        scope = next((part for part in ends if says(part, "excludable")), rest)
        if scope is rest and not says(rest, "excludable_soon"):
            scope = rest[:1]
        yield scope, False
        rest = rest[len(scope.tokens) :]
    yield rest, True


def read_wish(text: str, kitchen: Kitchen) -> tuple[Wish, list[str]]:
    """The wish, and the words in it that are neither limits nor everyday chatter."""
    return wish_in(Sentence.of(text), kitchen)


def wish_in(sentence: Sentence, kitchen: Kitchen) -> tuple[Wish, list[str]]:
    wanted, unwanted = wanted_and_not(sentence)
    required, diet = _foods_and_diet(wanted)
    diet |= read_diet(unwanted.foods)[0] | diet_named(unwanted, also_styles=False)
    diet |= diet_named(sentence)
    diet |= Diet(avoided=frozenset(map(unknown_key, unwanted.strange_words)))
    cuisines, other_words = take_cuisines(wanted.unmasked)
    unknown = []
    for word in (word for word in wanted.strange_words if word in other_words):
        if unknown_key(word) in kitchen.pantry:
            required.append(unknown_key(word))
        elif not any(cue(name).fullmatch(word) for name in ("equipment", "course", "diet_word")):
            unknown.append(word)
    using, lacking = _equipment(wanted), _equipment(unwanted)
    if says(sentence, "out_of_order"):
        using, lacking = using[1:], (*lacking, *using[:1])
    refused = _courses(unwanted)
    wish = Wish(
        required=tuple(dict.fromkeys(required)),
        diet=diet,
        cuisines=cuisines,
        courses=_courses(wanted) or tuple(c for c in COURSES if refused and c not in refused),
        most_minutes=_minutes(sentence),
        without_equipment=_HEAT if says(sentence, "no_cooking") else lacking,
        with_equipment=using,
        only_easy=bool(says(sentence, "easy")),
        order="greenest" if says(sentence, "greenest") else "best",
    )
    return wish, unknown


def diet_named(sentence: Sentence, *, also_styles: bool = True) -> Diet:
    """From words such as "vegan" and "gluten", which are not foods."""
    words = cue("diet_word").findall(sentence.masked)
    diet = read_diet(", ".join(words))[0]
    return diet if also_styles else replace(diet, styles=frozenset())


def _foods_and_diet(wanted: Sentence) -> tuple[list[str], Diet]:
    """Keys of the foods asked for. "Nut free" and "vegan pasta" also set a diet."""
    required: list[str] = []
    diet = Diet()
    for at, word in enumerate(wanted.words):
        phrase = wanted[at : at + 1].typed.lower().replace("-", " ")
        if word != FOOD:
            continue
        if wanted.words[at + 1 : at + 2] == ("free",):
            phrase += " free"
        if claim := cue("claim").match(phrase):
            diet |= read_diet(claim[0])[0]
            phrase = phrase[claim.end() :]
        entries = read_list(line_reader(), phrase)
        required += [e.ingredient.key for e in entries if e.food and not _is_a_course(e.name)]
    return required, diet


def _is_a_course(name: str) -> bool:
    return bool(cue("course").fullmatch(name) or cue("kind_of_dish").fullmatch(name))


def _courses(words: Sentence) -> tuple[Course, ...]:
    found = (name.removesuffix("s") for name in cue("course").findall(_with_dishes(words)))
    names = {_OTHER_NAMES.get(name, name) for name in found}
    return tuple(course for course in COURSES if course in names)


def _with_dishes(words: Sentence) -> str:
    """Masked, but for a food such as "salad" that is also a course."""
    typed = (words[at : at + 1].typed.lower().removeprefix("a ") for at in range(len(words.words)))
    return " ".join(t if _is_a_course(t) else w for w, t in zip(words.words, typed, strict=True))


def kinds_of_dish(words: Sentence) -> list[str]:
    return cue("kind_of_dish").findall(_with_dishes(words))


def _equipment(words: Sentence) -> tuple[str, ...]:
    found = [_OTHER_NAMES.get(name, name) for name in cue("equipment").findall(words.masked)]
    bits = [equipment_bits([name]) for name in found]
    return tuple(dict.fromkeys(name for bit in bits for name in EQUIPMENT if EQUIPMENT[name] & bit))


def _minutes(sentence: Sentence) -> int | None:
    found = says(sentence, "minutes")
    if found is None:
        return QUICK_MINUTES if says(sentence, "quick") else None
    first, *_, unit = found[0].split()
    count = {"half": 0.5, "quarter": 0.25}.get(first) or value_of(first) or 1
    return round(count * (60 if unit.startswith("h") else 1))


def refined(wish: Wish, extra: Wish) -> Wish:
    """`wish`, under the limits of `extra` as well. Where they disagree, `extra` wins."""
    default = Wish()
    given = {f.name: getattr(extra, f.name) for f in fields(Wish)}
    both = replace(wish, **{k: value for k, value in given.items() if value != getattr(default, k)})
    kept = (key for key in wish.required if key not in extra.diet.avoided)
    return replace(
        both,
        required=tuple(dict.fromkeys((*kept, *extra.required))),
        diet=(wish.diet - Diet(avoided=frozenset(extra.required))) | extra.diet,
        without_equipment=tuple(dict.fromkeys(wish.without_equipment + extra.without_equipment)),
        with_equipment=tuple(e for e in both.with_equipment if e not in extra.without_equipment),
        except_ids=wish.except_ids + extra.except_ids,
    )


def wish_summary(wish: Wish, saved: Diet) -> str:
    limits = [scope_labels(wish.cuisines, "or")] if wish.cuisines else []
    limits += [f"with {listed(map(food_name, wish.required))}"] if wish.required else []
    limits += [listed(wish.courses, "or")] if wish.courses else []
    limits += [f"{duration(wish.most_minutes)} or less"] if wish.most_minutes else []
    limits += [f"no {name}" for name in wish.without_equipment]
    limits += [f"by {listed(wish.with_equipment, 'or')}"] if wish.with_equipment else []
    limits += ["easy"] if wish.only_easy else []
    limits += ["greenest first"] if wish.order == "greenest" else []
    return ", ".join([*limits, *diet_rules(saved | wish.diet)])
