"""The name tagger."""

import pycrfsuite
import pytest

from data.lines.reader import line_reader
from data.recipes.cookbook import cookbook
from models.names.tagger import features, read_line
from models.names.training import convert, fit


def test_viterbi_agrees_with_crfsuite(tmp_path):
    reader = line_reader()
    texts = sorted({line for recipe in cookbook().values() for line in recipe.ingredients})
    path = tmp_path / "model"
    fit([(text, reader.read(text).name) for text in texts[::12]], path)
    tagger = convert(path)
    with pycrfsuite.Tagger().open(str(path)) as crf:
        for text in texts[1::6]:
            scan = reader.scanner.scan(text)
            places = [at for at, tag in enumerate(crf.tag(features(scan))) if tag == "name"]
            assert tagger.name_places(scan) == places, text


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("2 cups zorblax, finely chopped", "zorblax"),
        ("100 g dried quux leaves", "dried quux leaves"),
    ],
)
def test_an_unknown_food_gets_a_name(text, name):
    assert read_line(line_reader(), text).name == name


@pytest.mark.parametrize("text", ["2 tbsp zorblax peanuts, crushed", "", "(", "egg " * 500])
def test_the_tagger_never_changes_foods_or_allergens(text):
    reader = line_reader()
    by_rules, tagged = reader.read(text), read_line(reader, text)
    for field in ("needs", "contains", "may_contain", "understood", "grams"):
        assert getattr(tagged, field) == getattr(by_rules, field)
