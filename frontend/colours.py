"""Derives the colours of both themes from a club's accent, so that text always stays readable."""

import colorsys
from collections.abc import Sequence
from functools import lru_cache

# WCAG asks for 4.5. The rest leaves room for a button that brightens under the pointer.
MIN_CONTRAST = 5.2
STEPS = 100

# These repeat theme.css: every colour that the accent stands on, or that stands on the accent.
BESIDE_LIGHT_ACCENT = ("#f4ecdc", "#fffaf0", "#ece1ca")
BESIDE_DARK_ACCENT = ("#17130f", "#241e18", "#322a21", "#21170e")
ON_MASTHEAD = ("#fbf3e0", "#f0c265")
DEFAULT_MASTHEAD = "#14352b"


def stylesheet(accent: str) -> str:
    light = _readable(accent, BESIDE_LIGHT_ACCENT, towards=0)
    dark = _readable(accent, BESIDE_DARK_ACCENT, towards=1)
    return (
        f":root {{ --accent: {light}; --masthead: {masthead(accent)}; }}\n"
        f':root[data-theme="dark"] {{ --accent: {dark}; }}\n'
    )


@lru_cache(maxsize=8)
def masthead(accent: str) -> str:
    return _readable(accent, ON_MASTHEAD, towards=0) if accent else DEFAULT_MASTHEAD


def contrast(one: str, other: str) -> float:
    """The contrast ratio of WCAG 2, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _readable(colour: str, beside: Sequence[str], towards: int) -> str:
    """Keep the hue, and move the lightness towards black (0) or white (1) no more than needed."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    lightnesses = (lightness + (towards - lightness) * step / STEPS for step in range(STEPS + 1))
    shades = (_as_hex(colorsys.hls_to_rgb(hue, each, saturation)) for each in lightnesses)
    return next(
        shade for shade in shades if all(contrast(shade, each) >= MIN_CONTRAST for each in beside)
    )


def _luminance(colour: str) -> float:
    red, green, blue = (
        channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
        for channel in _channels(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour.removeprefix("#"))]


def _as_hex(channels: Sequence[float]) -> str:
    return "#" + bytes(round(channel * 255) for channel in channels).hex()
