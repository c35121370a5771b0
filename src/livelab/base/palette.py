"""The book's colours: Okabe and Ito's hues, darkened until they can be read as text on white."""

from functools import lru_cache
from typing import NamedTuple


class Colour(NamedTuple):
    """A colour, as red, green and blue on light paper and on dark."""

    light: tuple[int, int, int]
    dark: tuple[int, int, int]

    def css(self, opacity: float = 1.0) -> str:
        """The light form. A page in the dark theme exchanges it for the dark one as it draws."""
        return _css(self.light, opacity)


@lru_cache(maxsize=256)
def _css(light: tuple[int, int, int], opacity: float) -> str:
    red, green, blue = light
    return f"rgba({red},{green},{blue},{round(opacity, 3):g})"


BLUE = Colour((0, 108, 178), (92, 178, 240))  # ω₁, everywhere
ORANGE = Colour((196, 82, 0), (245, 154, 80))  # ω₂
GREEN = Colour((0, 126, 94), (72, 204, 160))  # ω₃, or a third action
PURPLE = Colour((158, 66, 140), (224, 150, 208))
GOLD = Colour((143, 108, 0), (232, 204, 84))
INK = Colour((33, 38, 46), (228, 231, 236))
GREY = Colour((104, 112, 124), (158, 167, 180))
RULE = Colour((226, 229, 234), (58, 64, 74))
PAPER = Colour((255, 255, 255), (24, 27, 33))

CLASS_COLOURS = (BLUE, ORANGE, GREEN, PURPLE, GOLD, GREY)
PALETTE = (*CLASS_COLOURS, INK, RULE, PAPER)


def dark_forms() -> dict[str, str]:
    """Each colour's dark form by its light one, as a script finds them in a figure."""
    return {",".join(map(str, light)): ",".join(map(str, dark)) for light, dark in PALETTE}
