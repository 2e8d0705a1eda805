"""What the diet gate found, in words. Larder warns, and never calls a dish safe."""

from collections import defaultdict

from bot.views.wording import allergen_name, listed, shortened
from engine.diet.gate import Objection, Verdict
from engine.pantry.supply import food_name

NOT_FROM_A_PHOTO = (
    "⚠️ A photo cannot show allergens or hidden ingredients. Ask the cook, or read the label."
)


def _is_definite(objection: Objection) -> bool:
    return objection.is_certain or objection.unless is not None


def _complaint(objection: Objection, was_asked: bool) -> str:
    rule, is_certain = objection.rule, _is_definite(objection)
    contains = "Contains" if is_certain else "May contain"
    match objection.kind:
        case "allergen":
            return f"{contains} {allergen_name(rule)}"
        case "style" if rule.startswith("no "):
            return f"{contains} {rule.removeprefix('no ')}"
        case "style":
            return f"Not {rule}" if is_certain else f"Cannot tell if {rule}, so check the label"
        case "avoided":
            return f"{'Contains' if was_asked else 'You avoid'} {food_name(rule)}"
        case "unread":
            return "Cannot tell what is in"


def warnings(verdict: Verdict, *, was_asked: bool = False) -> list[str]:
    """One line for each kind of trouble, allergies first."""
    subjects = defaultdict(list)
    ordered = sorted(verdict.objections, key=lambda o: (o.kind != "allergen", not _is_definite(o)))
    for objection in ordered:
        unless = f" unless you use {listed(objection.unless, 'or')}" if objection.unless else ""
        subjects[_complaint(objection, was_asked) + unless].append(shortened(objection.subject, 60))
    return [f"⚠️ {complaint}: {listed(names, most=4)}" for complaint, names in subjects.items()]
