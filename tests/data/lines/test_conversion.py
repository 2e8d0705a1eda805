import pytest

from data.lines.conversion import convert_heats, convert_line
from data.lines.reader import line_reader


@pytest.mark.parametrize(
    ("line", "system", "converted"),
    [
        ("450 g beef mince", "US", "16 oz beef mince"),
        ("1 kg potatoes, peeled", "US", "2¼ lb potatoes, peeled"),
        ("360 ml stock", "US", "1½ cups stock"),
        ("15 ml vinegar", "US", "1 tbsp vinegar"),
        ("2 cups milk", "metric", "480 ml milk"),
        ("2 cups sugar", "metric", "405 g sugar"),
        ("1 lb. pork", "metric", "455 g pork"),
    ],
)
def test_lines_are_converted(line, system, converted):
    assert convert_line(line_reader(), line, system) == converted


@pytest.mark.parametrize(
    "line", ["2 eggs", "1 tsp salt", "100g/4oz flour", "2-3 cups water", "1 g saffron"]
)
def test_what_needs_no_conversion_is_left(line):
    assert {convert_line(line_reader(), line, system) for system in ("US", "metric")} == {line}


def test_heats_gain_the_other_scale_once():
    assert (
        convert_heats("Bake at 200 °C to 74°C.", "US")
        == "Bake at 200 °C (390 °F) to 74°C (165 °F)."
    )
    assert (
        convert_heats("350 degrees F (175 degrees C)", "metric") == "350 degrees F (175 degrees C)"
    )
