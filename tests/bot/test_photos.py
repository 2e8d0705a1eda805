"""Photos through the conversation and the command line, with the real models."""

import json

import numpy as np
import pytest
import zxingcpp
from PIL import Image

from bot.conversation.message import Attachment
from tests.support import photos
from tests.support.chat import Household
from tests.support.process import larder


@pytest.fixture(scope="session")
def weights():
    return photos.weights()


def open_household(home, weights, vision):
    household = Household(home, vision=vision, vision_folder=weights[vision], device="cpu")
    household.runner.run(household.services.photos.engine.finish_indexing())
    return household


def send(chat, content, tmp_path, caption=""):
    path = tmp_path / "photo.jpg"
    path.write_bytes(content)
    return chat.say(caption, attachment=Attachment("photo", str(path)))


@pytest.mark.parametrize("vision", ["siglip2", "resnet50"])
def test_a_dish_is_named_with_its_ingredients_and_recipes(home, weights, vision, tmp_path):
    household = open_household(home, weights, vision)
    try:
        chat, pizza = household.person(1), photos.file_of(photos.pizza())
        chat.say("mozzarella, rice")
        shown = send(chat, pizza, tmp_path)
        assert "pizza" in shown.text.splitlines()[0].lower()
        assert "You have mozzarella." in shown and "allergens" not in shown
        assert "pizza" in chat.tap("1").text.splitlines()[0].lower()

        chat.say("/diet allergic to gluten")
        shown = send(chat, pizza, tmp_path, "any nuts?")
        assert shown.text.startswith("⚠️ A photo cannot show allergens")
        assert "gluten" in shown and "Pizza margherita" not in shown

        assert "I see no dish" in send(chat, photos.file_of(photos.letter()), tmp_path)
        assert "pizza" not in send(chat, pizza[:300], tmp_path).text.lower()
        assert set(chat.pantry) == {"mozzarella", "rice"}
    finally:
        household.runner.run(household.services.photos.engine.close())
        household.close()


def test_a_barcode_is_read_with_dish_recognition_off(chat, tmp_path):
    code = zxingcpp.create_barcode("4006381333931", zxingcpp.BarcodeFormat.EAN13)
    picture = Image.fromarray(np.asarray(code.to_image(scale=4)))
    assert send(chat, photos.file_of(picture), tmp_path).text == chat.say("4006381333931").text
    assert "turned off" in send(chat, photos.file_of(photos.pizza()), tmp_path)


def test_identify_answers_for_each_file(home, weights, tmp_path):
    (tmp_path / "pizza.jpg").write_bytes(photos.file_of(photos.pizza()))
    (tmp_path / "broken.jpg").write_bytes(b"not a picture")
    settings = {"vision": "resnet50", "vision_folder": weights["resnet50"]}
    done = larder(home, "identify", "pizza.jpg", "broken.jpg", "--json", **settings)
    assert done.returncode == 1
    pizza, broken = map(json.loads, done.stdout.splitlines())
    assert pizza["is_food"] and pizza["dishes"][0]["name"].lower() == "pizza"
    assert "pizza" in pizza["recipes"][0]["title"].lower()
    assert broken["error"] and broken["dishes"] == []
