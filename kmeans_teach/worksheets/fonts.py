"""Fonts that have the letters of a sheet, and how wide words are in them."""

from functools import cache, lru_cache

from matplotlib.font_manager import FontProperties, fontManager, get_font
from matplotlib.textpath import text_to_path

SIZE = 8.5  # of the type, in points
USUAL = "DejaVu Sans"


@cache
def family_with(letter: str) -> str | None:
    """An installed font that has this letter, if there is one."""
    upright = (font for font in fontManager.ttflist if font.style == "normal")
    for font in sorted(upright, key=lambda font: (font.name != USUAL, font.weight != 400)):
        # Last Resort has every letter, but draws each as a box.
        if "Last Resort" not in font.name and get_font(font.fname).get_char_index(ord(letter)):
            return font.name
    return None


def font_for(words: str, size: float, bold: bool) -> FontProperties:
    """matplotlib takes each letter from the first of the families that has it."""
    others = sorted({family for family in map(family_with, words) if family} - {USUAL})
    return _font((USUAL, *others, "sans-serif"), size, "bold" if bold and not others else "normal")


def built_in_font(size: float, bold: bool) -> FontProperties:
    """One that every PDF reader has. It is set a little larger, to be about as wide as our own."""
    return _font(("Helvetica",), 1.12 * size, 700 if bold else 500)


@cache
def _font(families: tuple[str, ...], size: float, weight: str | int) -> FontProperties:
    return FontProperties(family=list(families), style="normal", size=size, weight=weight)


@lru_cache(10_000)
def width(words: str, size: float = SIZE, bold: bool = False) -> float:
    """In inches."""

    def ink(text: str) -> float:
        font = font_for(text, size, bold)
        return text_to_path.get_text_width_height_descent(text, font, False)[0] / 72

    if len(words) != 1:
        return sum(width(letter, size, bold) for letter in words)
    if family_with(words) is None:
        return size / 72
    return ink(f"|{words}|") - ink("||")  # between two others, so that the space around it counts


def wrapped(text: str, inches: float) -> list[str]:
    """Lines that fit. A word is broken only if it is longer than a line."""
    lines = [""]
    for word in text.split():
        if lines[-1] and width(lines[-1]) + width(f" {word}") > inches:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
        while width(line := lines[-1]) > inches:
            fit = max(n for n in range(1, len(line)) if n == 1 or width(line[:n]) <= inches)
            lines[-1:] = line[:fit], line[fit:]
    return lines
