import asyncio
from dataclasses import replace

from bot.conversation import requests
from bot.conversation.handlers.cook import add_dishes, cuisine_prefix
from bot.conversation.handlers.recipe import reading_of
from bot.conversation.language.flavour_words import scope_named
from bot.conversation.reply import Button, File, Reply, bold, italic
from bot.conversation.requests import AskCuisine, Request, ShowCuisine, ShowCuisineMap
from bot.conversation.turn import Outcome, Turn, handle
from bot.conversation.views.family_map import draw_families
from bot.conversation.views.flavours import cuisine_label, food_names, with_percentages
from bot.conversation.views.warnings import warnings
from bot.conversation.views.wording import listed, quoted, shortened
from data.kitchen import Wish
from data.lines.inflection import folded_words
from data.lines.lists import read_list
from data.lines.reader import line_reader
from engine.cuisines.labels import Guess
from engine.cuisines.leanings import is_telling, likely_cuisines, openings, pantry_leanings
from engine.cuisines.portraits import Portrait, portrait_of
from engine.cuisines.widening import cuisine_label_of, widened
from engine.diet.gate import Gate
from engine.query.candidates import suggest
from engine.query.constraints import MEALS
from engine.query.names import search
from models.cuisines.bundle import CuisineModels, cuisine_models
from models.cuisines.families import FamilyTree
from models.cuisines.handfuls import LARGEST_HANDFUL
from models.cuisines.names import Scope, plain

_MOST_OPENINGS = 2
_CLEAR_LEAD = 0.25
_FEW_FOODS = 4
_MAP = Button("Map", ShowCuisineMap())


def _models(turn: Turn) -> CuisineModels:
    return cuisine_models(turn.services.settings.home)


def _about(cuisine_id: str) -> Button:
    return Button(cuisine_label(cuisine_id), ShowCuisine(cuisine_id))


def _known_cuisines(opening: str, turn: Turn) -> Reply:
    labels = sorted(map(cuisine_label, _models(turn).atlas.cuisines))
    return Reply.of(f"{opening}I know {listed(labels)}.").row(_MAP)


@handle.register
def ask_cuisine(request: AskCuisine, turn: Turn) -> Reply | Request:
    text = request.text
    if not text:
        return _of_pantry(turn)
    if plain(text) in ("list", "all"):
        return _known_cuisines("", turn)
    if scope_named(text):
        return ShowCuisine(text)
    return _of_dish(text, turn) or _of_foods(text, turn)


def _of_dish(name: str, turn: Turn) -> Reply | None:
    library, kitchen = turn.library, turn.kitchen
    is_food = tuple(folded_words(name)) in line_reader().scanner.by_name
    hits = [] if is_food or "," in name else search(library.shelves(kitchen), name, 1)
    label = cuisine_label_of(library, kitchen, hits[0].id) if hits and hits[0].is_exact else ""
    if not label:
        return None
    reply = Reply.of(f"My recipe for {shortened(hits[0].title, 70)} is ", bold(label), ".")
    for warning in warnings(Gate(kitchen.diet).verdict(reading_of(turn, hits[0].id))):
        reply.line(warning)
    return reply.row(
        Button("Open", requests.OpenRecipe(hits[0].id)), Button(label, ShowCuisine(label))
    )


def _of_foods(text: str, turn: Turn) -> Reply | Request:
    entries = read_list(line_reader(), text)
    if not any(entry.ingredient.food for entry in entries):
        return ShowCuisine(text)
    models = _models(turn)
    classifier = models.classifier if len(entries) > LARGEST_HANDFUL else models.handfuls
    lines = [entry.ingredient for entry in entries if classifier.vocabulary.knows(entry.ingredient)]
    telling = list(filter(is_telling, lines))
    if not telling:
        return Reply.of("That is too little to name a cuisine. Try /cuisine pasta, tomato, olive")
    guesses = likely_cuisines([telling if classifier is models.handfuls else lines], classifier)
    reply = _verdict("Most like ", "No cuisine stands out. The nearest is ", guesses)
    if unknown := [quoted(entry.name) for entry in entries if entry.ingredient not in lines]:
        reply.line(italic(f"I left out {listed(unknown, most=3)}, which I have nothing on."))
    return reply.row(*(_about(guess.name) for guess in guesses))


def _verdict(clear: str, unclear: str, guesses: list[Guess]) -> Reply:
    best = guesses[0]
    opening = clear if best.probability >= _CLEAR_LEAD else unclear
    return Reply.of(opening, bold(cuisine_label(best.name)), ".").line(with_percentages(guesses))


def _of_pantry(turn: Turn) -> Reply:
    kitchen = turn.kitchen
    guesses = pantry_leanings(kitchen, _models(turn).handfuls)
    if not guesses:
        reply = Reply.of("Send me a list of your foods, and I'll say which cuisines they lean to.")
        return reply.line("Or try /cuisine greek, or /cuisine pasta, tomato, olive").row(_MAP)
    reply = _verdict("Your pantry leans ", "Your pantry is mixed, and nearest to ", guesses)
    if len(kitchen.pantry) < _FEW_FOODS:
        reply.line(italic("That is a guess from very few foods."))
    reply.row(*(_about(guess.name) for guess in guesses))
    for opening in openings(turn.library, kitchen, [g.name for g in guesses])[:_MOST_OPENINGS]:
        label = cuisine_label(opening.cuisine)
        titles = listed((shortened(dish.title, 40) for dish in opening.dishes), most=2)
        reply.line().line("To open up ", bold(label), f", buy {listed(opening.purchases)}.")
        reply.line(f"Then you can cook {titles}.")
        reply.row(Button(f"Cook {label}", requests.Cook(Wish(cuisines=(plain(opening.cuisine),)))))
    return reply.row(_MAP)


@handle.register
def show_cuisine(request: ShowCuisine, turn: Turn) -> Reply | Outcome:
    scope, atlas = scope_named(request.name), _models(turn).atlas
    known = [key for key in scope.cuisines if key in atlas.cuisines] if scope else []
    if not scope or not known:
        return _known_cuisines(f"{quoted(request.name)} is not a cuisine that I know. ", turn)
    if len(scope.cuisines) > 1:
        reply = Reply.of(bold(scope.label), f" covers {listed(map(cuisine_label, known))}.")
        return reply.grid(list(map(_about, known)), 3).row(_cook(scope), _MAP)
    portrait = portrait_of(known[0], atlas, Gate(turn.kitchen.diet))
    reply = _describe(scope, portrait, request.neighbours_first)
    nearest = tuple(map(plain, portrait.neighbours))
    _add_dish(reply, turn, nearest if request.neighbours_first and nearest else (scope.name,))
    for caveat in _caveats(scope, portrait):
        reply.line(italic(caveat))
    return reply.row(*map(_about, portrait.neighbours)).row(_cook(scope), _MAP)


def _cook(scope: Scope) -> Button:
    return Button(f"Cook {scope.label}", requests.Cook(Wish(cuisines=(scope.name,))))


def _describe(scope: Scope, portrait: Portrait, neighbours_first: bool) -> Reply:
    if neighbours_first:
        reply = Reply.of(bold(f"Cuisines like {scope.label}"))
    else:
        reply = Reply.of(bold(f"{scope.label} cooking"))
        if portrait.signature:
            reply.line(f"Known by its {food_names(portrait.signature)}.")
        reply.line().line(bold("Nearest cuisines"))
    for other, shared in portrait.neighbours.items():
        reply.line(cuisine_label(other), f": shares {food_names(shared)}" if shared else "")
    return reply


def _add_dish(reply: Reply, turn: Turn, names: tuple[str, ...]) -> None:
    library, kitchen, home = turn.library, turn.kitchen, turn.services.settings.home
    wish = Wish(cuisines=names)
    meal = replace(wish, courses=MEALS)
    dishes = suggest(library, kitchen, meal, 1) or suggest(library, kitchen, wish, 1)
    if not dishes:
        wish = widened(library, kitchen, meal, home, enough=1)
        dishes = suggest(library, kitchen, wish, 1)
    if dishes:
        reply.line().line(bold("A dish to try"))
        add_dishes(reply, turn, dishes, [cuisine_prefix(dishes[0], wish, turn)])
        title = shortened(dishes[0].title, 40)
        reply.row(Button(f"Open {title}", requests.OpenRecipe(dishes[0].id)))


def _caveats(scope: Scope, portrait: Portrait) -> list[str]:
    caveats = {
        f"I know {scope.label} food only through {cuisine_label(scope.cuisines[0])}.": (
            scope.is_narrower
        ),
        f"This rests on only {portrait.recipe_count} recipes.": portrait.rests_on_few,
        "I left out foods that your diet rules out.": portrait.diet_hid_some,
    }
    return [caveat for caveat, applies in caveats.items() if applies]


@handle.register
async def show_cuisine_map(request: ShowCuisineMap, turn: Turn) -> Reply:
    models = await asyncio.to_thread(_models, turn)
    own = [guess.name for guess in pantry_leanings(turn.kitchen, models.handfuls)]
    tree = await asyncio.to_thread(FamilyTree.of, models.atlas.cuisines, models.atlas.likeness)
    reply = Reply.of("Cuisines that join sooner on the tree cook more alike.")
    if own:
        reply.line(f"★ marks what your pantry leans to: {listed(map(cuisine_label, own))}.")
    picture = await asyncio.to_thread(draw_families, tree, own)
    reply.files.append(File("cuisine-families.png", picture, is_picture=True))
    return reply.row(*map(_about, own))
