"""Diets, allergens and foods to avoid."""

import re
from dataclasses import replace
from functools import reduce
from operator import or_

from bot.language.clause import Clause
from bot.language.foods import take_foods
from bot.language.vocabulary import VOCABULARY, any_of, key_of, like, one_of
from data.foods.food import ALLERGENS
from data.kitchen import Diet
from data.lines.lists import Entry
from engine.diet.gate import STYLES
from models.intents.sentence import Role

ALLERGY_WORDS = r"allerg\w*|intoleran\w*|anaphyla\w*|epi ?pens?|co?eliac"
_OTHERS_ARE_FINE = re.compile(r"(?i)other \w+ (?:is|are) (?:all )?(?:ok|okay|fine)")
_EXCEPT = "except|apart from|other than|but|fine|ok"
# After /diet, every word is a rule until an exception or a degree, as in "low salt".
_ROLE_FROM = {"except": Role.UNWANTED, "low": Role.DETAIL, "high": Role.DETAIL, ",": Role.THING}
_of_a_rule = any_of(
    "allergy|allergic|intolerant|intolerance|free|diet|strict|strictly|severe|severely|eat|"
    "non|can not|do not|add|friendly|safe"
)


def _rules(names: str) -> Diet:
    rules = frozenset(names.split(","))
    return Diet(rules.intersection(STYLES), rules & ALLERGENS, rules - ALLERGENS - set(STYLES))


_diet = one_of({_rules(rules): names for rules, names in VOCABULARY["diets"].items()})
ingredient = one_of({_rules(rules): names for rules, names in VOCABULARY["ingredients"].items()})


def diet(phrase: str) -> Diet | None:
    """ "Vegan", "coeliac" or "nut free"."""
    name, _, last = phrase.rpartition(" ")
    return ingredient(name) if key_of(last) in ("free", "allergy") else _diet(phrase)


def rule(phrase: str) -> Diet | None:
    return diet(phrase) or ingredient(phrase)


def combined(diets: list[Diet]) -> Diet:
    return reduce(or_, diets, Diet())


def refusing(entry: Entry, *, is_an_allergy: bool = False) -> Diet:
    """Empty for a name that is no known food."""
    if named := rule(entry.name.lower()):
        return named
    foods = entry.ingredient.mentioned
    # Someone allergic to prawns or cashews is kept from the whole group.
    in_a_group = [food for food in foods if is_an_allergy and food.kind in ("nut", "seafood")]
    allergens = ALLERGENS.intersection(part for food in in_a_group for part in food.contains)
    return Diet(allergens=allergens, avoided=frozenset(food.id for food in foods))


def take_rules(clause: Clause, *roles: Role) -> tuple[Diet, tuple[str, ...]]:
    """What the words in these roles rule out, and those that are neither a diet nor a food."""
    places = [at for run in clause.runs(*roles) for at in run]
    # The word before may be part of the name, as in "(we) are veg".
    found = [clause.take_at(at - 1, _diet) for at in places if at and not clause.roles[at - 1]]
    clause.take_all(like("(?:my|his|her) gf"))  # a girlfriend
    found += [clause.take_at(at, rule) for at in places]
    rules, unknown = [each.value for each in found if each], []
    clause.take_all(_of_a_rule)
    is_an_allergy = (
        clause.says(ALLERGY_WORDS) and not _OTHERS_ARE_FINE.search(clause.text)
    ) or clause.intent == "lift"
    for entry in (entry for role in roles for entry in take_foods(clause, role)):
        rules.append(refusing(entry, is_an_allergy=is_an_allergy))
        unknown += [] if rules[-1] else [entry.name]
    return combined(rules), tuple(unknown)


def take_stated_rules(clause: Clause) -> tuple[Diet, tuple[str, ...]]:
    """As `take_rules`, for a clause that is all about a diet and may make exceptions."""
    if not clause.is_tagged:
        clause.find_refusals()
        role = Role.THING
        for at, word in enumerate(clause.words):
            role = _ROLE_FROM.get(word.plain, role)
            clause.roles[at] = clause.roles[at] and role
    if not (clause.has(Role.THING) and clause.has(Role.UNWANTED) and clause.says(_EXCEPT)):
        return take_rules(clause, Role.THING, Role.UNWANTED)
    rules, unknown = take_rules(clause, Role.THING)
    words = ", ".join(clause.typed(run) for run in clause.runs(Role.UNWANTED))
    if "fish" in take_rules(clause, Role.UNWANTED)[0].allergens and rules.styles == {"vegetarian"}:
        return replace(rules, styles=frozenset({"pescatarian"})), unknown
    clause.give_back(f"except {words}")
    return rules, unknown


def read_diet(text: str) -> tuple[Diet, tuple[str, ...]]:
    clause = Clause.untagged("diet", text)
    rules, unknown = take_stated_rules(clause)
    return rules, (*unknown, *clause.unread)
