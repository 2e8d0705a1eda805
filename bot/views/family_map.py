"""The cuisine families as a picture that reads on a phone held upright."""

from collections.abc import Collection
from io import BytesIO
from itertools import cycle
from textwrap import fill

from bot.views.flavours import cuisine_label
from models.cuisines.families import FamilyTree

# Telegram shrinks a photo to 1,280 pixels on its long side.
_WIDTH, _HEIGHT, _DPI = 880, 1280, 100
_MARGIN = 0.015
_TITLE_HEIGHT = 0.06
# Across the page, from 0 to 1.
_ROOT, _LEAVES, _NAMES, _FAMILY_NAMES = 0.01, 0.2, 0.22, 0.985
_COLOURS = ("#1f5fa8", "#a8480a", "#1d7544", "#7d3c98", "#8a6500", "#0b727c", "#b0234f", "#4d5a66")
_INK, _BRANCH, _HIGHLIGHT = "#1c1c1c", "#8a8a8a", "#ffe066"


def draw_families(tree: FamilyTree, marked: Collection[str]) -> bytes:
    """A PNG. Uses no global state of matplotlib's, so any thread may call it."""
    # Imported here because nothing else needs it, and it takes half a second to load.
    from matplotlib.figure import Figure

    figure = Figure((_WIDTH / _DPI, _HEIGHT / _DPI), _DPI, facecolor="white")
    title_y = 1 - _TITLE_HEIGHT / 2
    figure.text(0.025, title_y, "Cuisine families", size=26, weight="bold", va="center", c=_INK)
    if marked:
        figure.text(0.97, title_y, "★ your pantry", size=20, ha="right", va="center", c=_INK)
    axes = figure.add_axes((_MARGIN, _MARGIN, 1 - 2 * _MARGIN, 1 - _TITLE_HEIGHT - _MARGIN))
    axes.set_axis_off()
    row = 0
    for family, colour in zip(tree.families, cycle(_COLOURS)):
        count = len(family.cuisines)
        axes.axhspan(row - 0.45, row + count - 0.55, color=colour, alpha=0.11, linewidth=0)
        name = fill(family.name, 15 if count > 1 else 40)
        axes.text(
            _FAMILY_NAMES, row + (count - 1) / 2, name,
            size=18, weight="bold", ha="right", va="center", c=colour,
        )  # fmt: skip
        for cuisine in family.cuisines:
            is_marked = cuisine in marked
            axes.text(
                _NAMES, row, cuisine_label(cuisine) + " ★" * is_marked,
                size=19, weight="bold" if is_marked else "normal", va="center", c=_INK,
                bbox={"color": _HIGHLIGHT, "pad": 2} if is_marked else None,
            )  # fmt: skip
            row += 1
    deepest = max(distance for fork in tree.forks for _, distance in fork)
    for fork in tree.forks:
        across = [_LEAVES - (_LEAVES - _ROOT) * distance / deepest for _, distance in fork]
        axes.plot(across, [place for place, _ in fork], c=_BRANCH, linewidth=1.8)
    axes.set(xlim=(0, 1), ylim=(row - 0.5, -0.5))
    picture = BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()
