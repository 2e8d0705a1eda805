from dataclasses import dataclass
from functools import lru_cache

from data.foods.food import Food
from data.lines.ingredient import Ingredient
from data.lines.prose import foods_in_prose
from data.lines.reader import line_reader
from data.recipes.recipe import Course, Recipe
from engine.catalogue.reading.course import assign_course
from engine.catalogue.reading.footprint import Footprint, find_footprint
from engine.catalogue.reading.needs import Need, find_needs, is_food_line
from models.names.tagger import with_tagged_name


@dataclass(frozen=True, slots=True)
class Reading:
    """A recipe with every line read."""

    recipe: Recipe
    lines: tuple[Ingredient, ...]  # one for each of the recipe's lines, headings included
    needs: tuple[Need, ...]
    course: Course
    footprint: Footprint
    # Foods in the title or steps that hold something which no line does: "top with peanuts".
    unlisted: tuple[Food, ...]
    contains: frozenset[str]
    may_contain: frozenset[str]

    @property
    def unread(self) -> list[Ingredient]:
        return [line for line in self.lines if not line.understood]

    @property
    def food_ids(self) -> set[str]:
        """Every food that the recipe names anywhere."""
        named = {food.id for line in self.lines for food in line.mentioned}
        return named.union([food.id for food in self.unlisted])


# Most of a collection's lines recur, such as "1 teaspoon salt".
@lru_cache(maxsize=120_000)
def _read_line(text: str) -> Ingredient:
    line = line_reader().read(text)
    # The tagger only improves the name, and a linked line goes by its food's.
    return line if line.food else with_tagged_name(line_reader(), line)


def read_recipe(recipe: Recipe) -> Reading:
    lines = tuple(map(_read_line, recipe.ingredients))
    foods = list(filter(is_food_line, lines))
    needs = find_needs(recipe.title, foods)
    course = assign_course(recipe, foods)
    nothing: frozenset[str] = frozenset()
    listed = nothing.union(*[line.may_contain for line in lines])
    unlisted = foods_in_prose((recipe.title, *recipe.steps), lines, listed)
    return Reading(
        recipe=recipe,
        lines=lines,
        needs=tuple(needs),
        course=course,
        footprint=find_footprint(recipe, foods, needs, course),
        unlisted=unlisted,
        contains=nothing.union(*[line.contains for line in lines]),
        may_contain=listed.union(*[food.may_contain for food in unlisted]),
    )
