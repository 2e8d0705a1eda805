"""The equipment that a recipe needs, as bits, and how hot its oven is."""

import re
from collections.abc import Iterable

from models.difficulty.phrases import LEXICON, MISLEADING, Phrases, Text

EQUIPMENT: dict[str, int] = {name: 1 << place for place, name in enumerate(LEXICON["equipment"])}
USUAL_OVEN_CELSIUS = 180
_SIGNS = Phrases({EQUIPMENT[name]: phrases for name, phrases in LEXICON["equipment"].items()})
_HEAT = re.compile(rb" ([1-5]\d[05])(?: degrees)? ?([cf]?) (?!g |ml |minutes |mins )")
_HOTTEST_CELSIUS = 260


def equipment_bits(names: Iterable[str]) -> int:
    """Bits for names such as "oven", "stand mixer" or "wok". Unknown names add nothing."""
    bits = 0
    for name in names:
        bits |= EQUIPMENT.get(name) or equipment_in(MISLEADING.blanked_from(Text.of(name)))
    return bits


def equipment_in(text: Text) -> int:
    """`text` has had its misleading phrases blanked out."""
    if b"microwave" in text.distinct:
        text = Text.of(text.spaced.decode().replace("microwave oven", "microwave"))
    return sum({bit for _, bit in _SIGNS.found_in(text)})


def oven_celsius(steps: Text) -> int:
    """The first heat given near a word for the oven, to ten degrees, or else the usual heat."""
    for word in (b" oven ", b" bake ", b" roast "):
        at = steps.spaced.find(word)
        if at >= 0 and (heat := _HEAT.search(steps.spaced, max(at - 20, 0), at + 70)):
            degrees = int(heat[1])
            is_fahrenheit = heat[2] == b"f" or (not heat[2] and degrees > _HOTTEST_CELSIUS)
            return round((degrees - 32) * 5 // 9 if is_fahrenheit else degrees, -1)
    return USUAL_OVEN_CELSIUS
