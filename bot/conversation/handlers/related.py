"""/easier and /harder."""

from bot.conversation import requests
from bot.conversation.handlers.cook import add_warnings
from bot.conversation.handlers.own_recipes import recipe_in
from bot.conversation.handlers.recipe import find, is_the_one, offer_hits
from bot.conversation.language.sentences.dishes import LISTS
from bot.conversation.reply import Button, Reply, bold, italic, numbered
from bot.conversation.requests import (
    ChangeCourse,
    FetchRelated,
    FindRelated,
    Request,
    ShowMenu,
    ShowRelated,
    decode,
)
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.difficulty import label_for, why_different
from bot.conversation.views.wording import diet_rules, dotted, duration, listed, shortened
from data.kitchen import Diet, Wish
from data.recipes.formats.prose import recipe_from_text
from engine.difficulty.dish import EASIER, Dish
from engine.difficulty.related import Relative, related
from engine.query.candidates import assess


def word_for(direction: int) -> str:
    return "easier" if direction == EASIER else "harder"


@handle.register
def find_related(request: FindRelated, turn: Turn) -> Reply | Outcome | Request:
    direction, text = request.direction, request.text
    if not text:
        example = f"Which dish? For example: /{word_for(direction)} lasagne"
        return _for_last_shown(turn, direction) or Reply.of(example)
    if "\n" in text and (recipe := recipe_from_text(text)):
        dish = Dish.alone(turn.library, recipe)
        return _answer(turn, dish, ShowRelated(direction, recipe.id))
    hits = find(turn, text)
    if is_the_one(hits):
        return ShowRelated(direction, hits[0].id)
    return offer_hits(turn, text, hits, lambda recipe_id: ShowRelated(direction, recipe_id))


@handle.register
async def fetch_related(request: FetchRelated, turn: Turn) -> Outcome:
    recipe = await recipe_in(request.url)
    return _answer(
        turn, Dish.alone(turn.library, recipe), ShowRelated(request.direction, recipe.id)
    )


def _for_last_shown(turn: Turn, direction: int) -> Request | None:
    """The open recipe, a menu's main course, or the first of a list, under that list's diet."""
    exchange = turn.exchanges.latest_about("OpenRecipe", *LISTS)
    if exchange is None:
        return None
    subject = decode(exchange.subject)
    first = decode(exchange.buttons[0][0][1]) if any(exchange.buttons[:1]) else None
    match subject, first:
        case requests.OpenRecipe(recipe_id), _:
            return ShowRelated(direction, recipe_id)
        case ShowMenu() as menu, _:
            return ChangeCourse(menu, "main", direction)
        case requests.Cook(wish), requests.OpenRecipe(recipe_id):
            return ShowRelated(direction, recipe_id, wish.diet)
        case ShowRelated(turned_from, recipe_id, diet), _ if turned_from != direction:
            return ShowRelated(direction, recipe_id, diet)
        case ShowRelated(diet=diet), requests.OpenRecipe(recipe_id):
            return ShowRelated(direction, recipe_id, diet)
        case _, requests.OpenRecipe(recipe_id) | ShowRelated(recipe_id=recipe_id):
            return ShowRelated(direction, recipe_id)
    return None


def _diet_that_led_to(turn: Turn, recipe_id: str) -> Diet:
    """A dish opened from "/cook vegan" is made easier under that diet too."""
    exchange = turn.exchanges.latest_about("Cook", "ShowRelated")
    listed_first = exchange.buttons[0] if exchange and exchange.buttons else []
    if exchange and requests.OpenRecipe(recipe_id) in [decode(each) for _, each in listed_first]:
        match decode(exchange.subject):
            case requests.Cook(wish):
                return wish.diet
            case ShowRelated(diet=diet):
                return diet
    return Diet()


@handle.register
def show_related(request: ShowRelated, turn: Turn) -> Outcome:
    diet = request.diet or _diet_that_led_to(turn, request.recipe_id)
    dish = Dish.find(turn.library, turn.kitchen, request.recipe_id)
    return _answer(turn, dish, ShowRelated(request.direction, request.recipe_id, diet))


def _answer(turn: Turn, original: Dish, request: ShowRelated) -> Outcome:
    kitchen, direction = turn.kitchen, request.direction
    diet = kitchen.diet | request.diet
    relatives = related(
        original, turn.library.shelves(kitchen), kitchen, direction, Wish(diet=diet)
    )
    word, title = word_for(direction), shortened(original.title, 70)
    rules = ", ".join(diet_rules(diet))
    if not relatives:
        # Beside a harder dish only easy ones are sought, so a moderate relative may exist.
        sought = "easy" if direction == EASIER and original.level else word
        ending = f" and fits your diet ({rules})." if diet else "."
        reply = Reply.of(f"I have nothing {sought} that is like ", bold(title), ending)
        if direction == EASIER and not original.level:
            reply.line("It is already easy, and the easiest of its kind here.")
        # With no subject, asking again starts from the same dish and gets the same answer.
        return Outcome(reply.row(Button("Something else", requests.Cook(Wish(diet=request.diet)))))
    reply = Reply.of(bold(f"{word.capitalize()} than {title}"), f" ({original.difficulty})")
    recipe_ids = [relative.dish.id for relative in relatives]
    stocks = assess(turn.library, kitchen, recipe_ids)
    for number, (relative, stock) in enumerate(zip(relatives, stocks, strict=True), 1):
        _add_relative(reply, turn, number, relative, direction)
        shares = f"shares {listed(relative.shared[:3])}" if relative.shared else None
        lacks = f"needs {listed(stock.missing, most=3)}" if stock.missing else "you have it all"
        reply.line(f"   {'; '.join(filter(None, (shares, lacks)))}")
        add_warnings(reply, turn, diet, relative.dish.id)
    if diet:
        reply.line(italic(f"Your diet: {rules}."))
    reply.row(*numbered(map(requests.OpenRecipe, recipe_ids)))
    again = ShowRelated(direction, recipe_ids[0], request.diet)
    return Outcome(reply.row(Button(f"Even {word}", again)), subject=request)


def _add_relative(
    reply: Reply, turn: Turn, number: int, relative: Relative, direction: int
) -> None:
    dish = relative.dish
    facts = dotted(
        duration(dish.minutes) if dish.minutes else None,
        label_for(dish.difficulty, turn.kitchen.skill),
    )
    reply.line(f"{number}. ", bold(shortened(dish.title, 70)), f" · {facts}")
    reply.line(f"   {word_for(direction)}: {why_different(relative.contrast, direction)}")
