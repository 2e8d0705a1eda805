import pytest

from data.errors import LimitError
from models.vision.backbones import BACKBONES
from tests.support.photos import file_of, letter, pizza, recogniser

EITHER = pytest.mark.parametrize("name", BACKBONES)


def test_a_pizza_is_named_with_its_ingredients():
    recognition = recogniser("siglip2").recognise(file_of(pizza()))
    assert (recognition.verdict, recognition.dishes[0].name) == ("dish", "pizza")
    assert {"mozzarella", "tomato"} <= set(recognition.ingredients)
    assert not {"salt", "olive_oil"} & set(recognition.ingredients)


@EITHER
def test_a_letter_is_not_food_and_names_no_dish(name):
    recognition = recogniser(name).recognise(file_of(letter()), among=["pizza"])
    assert (recognition.is_food, recognition.dishes, recognition.ingredients) == (False, (), ())


def test_a_menu_echoes_its_names_and_reads_new_ones_without_keeping_the_text_tower():
    siglip = recogniser("siglip2")
    menu = ["Moi-Moi", "Luigi's pepperoni pizza", "JOLLOF"]
    guesses = siglip.recognise(file_of(pizza()), among=menu).dishes
    assert guesses[0].name == "Luigi's pepperoni pizza"
    assert {guess.name: guess.dish.name for guess in guesses[1:]} == {
        "Moi-Moi": "moin-moin",
        "JOLLOF": "jollof rice",
    }
    assert sum(guess.probability for guess in guesses) == pytest.approx(1)
    assert siglip._text is None


def test_without_a_text_tower_unknown_names_cannot_win():
    resnet = recogniser("resnet50")
    embedding = resnet.recognise(file_of(pizza())).embedding

    def chances(*names):
        return {guess.name: guess.probability for guess in resnet.menu(names).guesses(embedding)}

    assert chances("house special", "Pizza") == {"Pizza": 1, "house special": 0}
    assert chances("house special", "soup of the day") == pytest.approx(
        {"house special": 0.5, "soup of the day": 0.5}
    )


def test_an_endless_menu_is_refused():
    with pytest.raises(LimitError):
        recogniser("resnet50").menu([f"dish {number}" for number in range(501)])


def test_real_photos_that_no_model_was_trained_on(shared):
    def recognise(folder):
        paths = sorted((shared / "photos" / folder).iterdir())[:8]
        return [recogniser("siglip2").recognise(path.read_bytes()) for path in paths]

    offered = [guess.name for each in recognise("indonesian/rendang") for guess in each.dishes]
    assert offered.count("rendang") >= 6
    tubers = {"yam", "cassava", "cocoyam", "potato", "sweet_potato"}
    assert sum(each.raw_food in tubers for each in recognise("other-food/raw-tubers")) >= 5
