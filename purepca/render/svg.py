"""A pair of axes to draw on. The lesson and the report both use it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from math import atan2, ceil, cos, dist, floor, log10, pi, sin
from sys import float_info

from ..linalg.checks import require_finite
from .document import clipped, width
from .html import escape, in_ascii, with_images
from .labels import Labels, along

# Okabe and Ito's colors, which stay apart for color-blind readers. Shapes differ as well.
BLUE, GREEN, RED, INK = "#0072b2", "#009e73", "#d55e00", "#1f2328"
PALETTE: tuple[str, ...] = BLUE, "#e69f00", GREEN, RED, "#cc79a7", "#56b4e9", INK
PALETTE += "#a6d321", "#7e3ff2", "#8b5a2b", "#e6007e", "#00dcc8"  # and five more, far from those
GRAY, PALE = "#8c949c", "#e8eaed"
FONT = 14
LEFT, RIGHT, TOP, BOTTOM = 64, 14, 12, 46

Point = Sequence[float]


class Svg(str):
    """A picture as text. Write it to a file, or end a notebook cell with it."""

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return with_images(self)


class Plot:
    """Axes that take in the given points. `at` turns data into the pixels that drawing takes."""

    def __init__(
        self,
        title: str,
        labels: tuple[str, str],
        points: Sequence[Point],
        size: tuple[int, int] = (480, 400),
        equal: bool = False,
        x_ticks: Sequence[float] = (),
        margin: float = 0.06,
    ) -> None:
        self.title, (self.width, self.height) = title, size
        self.parts: list[str] = []
        self.labels = Labels((LEFT + 3, 0, size[0], size[1] - BOTTOM))
        self.frame = left, top, right, bottom = LEFT, TOP, size[0] - RIGHT, size[1] - BOTTOM
        xs, ys = zip(*points)
        require_finite([4 * max(map(abs, xs + ys))], "the axis of a plot")
        self.middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        spans = max(xs) - min(xs), max(ys) - min(ys)
        per_pixel = [
            max((span or max(spans) or 1) * (1 + 2 * margin) / pixels, float_info.min)
            for span, pixels in zip(spans, (right - left, bottom - top))
        ]
        self.per_pixel = [max(per_pixel)] * 2 if equal else per_pixel

        for x in x_ticks or ticks(self.middle[0], self.per_pixel[0], right - left):
            at = self.at((x, 0))[0]
            self.line((at, top), (at, bottom), PALE if x else GRAY, 1)
            self.text((at, bottom + 17), tick_text(x), size=12)
        for y in ticks(self.middle[1], self.per_pixel[1], bottom - top):
            at = self.at((0, y))[1]
            self.line((left, at), (right, at), PALE if y else GRAY, 1)
            self.text((left - 5, at + 4), tick_text(y), "end", size=12)
        across, up = labels
        size_across, size_up = size_to_fit(across, right - left), size_to_fit(up, bottom - top)
        self.text(((left + right) / 2, bottom + 38), across, size=size_across)
        self.text((-(top + bottom) / 2, 15), up, size=size_up, extra='transform="rotate(-90)"')

    def at(self, point: Point) -> tuple[float, float]:
        left, top, right, bottom = self.frame
        return (
            (left + right) / 2 + (point[0] - self.middle[0]) / self.per_pixel[0],
            (top + bottom) / 2 - (point[1] - self.middle[1]) / self.per_pixel[1],
        )

    def add(self, tag: str, attributes: str, hover: str = "") -> None:
        title = f"<title>{escape(hover)}</title>" if hover else ""
        self.parts.append(f"<{tag} {attributes.strip()}>{title}</{tag}>")

    def line(self, a: Point, b: Point, color: str, width: float = 1.5, extra: str = "") -> None:
        ends = f'x1="{a[0]:.1f}" y1="{a[1]:.1f}" x2="{b[0]:.1f}" y2="{b[1]:.1f}"'
        self.add("line", f'{ends} stroke="{color}" stroke-width="{width}" {extra}')

    def curve(self, points: Sequence[Point], color: str, width: float = 2) -> None:
        self.add(
            "polyline",
            f'points="{coordinates(points)}" fill="none" stroke="{color}" stroke-width="{width}"',
        )

    def arrow(self, a: Point, b: Point, color: str) -> None:
        angle = atan2(b[1] - a[1], b[0] - a[0])
        size = min(10, dist(a, b))  # a short arrow's head must not reach back past its start
        self.line(a, around(b, -size / 2, angle), color, 2)
        self.labels.spots += along(a, b)
        head = [b, around(b, -size, angle - 0.4), around(b, -size, angle + 0.4)]
        self.add("polygon", f'points="{coordinates(head)}" fill="{color}"')

    def dot(
        self, at: Point, color: str, radius: float, shape: int = 0, hover: str = "", extra: str = ""
    ) -> None:
        """Shapes 0 to 3 are a circle, a triangle, a square and a diamond."""
        paint = f'fill="{color}" {extra}'
        if not shape:
            self.add("circle", f'cx="{at[0]:.1f}" cy="{at[1]:.1f}" r="{radius}" {paint}', hover)
            return
        sides, start = [(3, -pi / 2), (4, pi / 4), (4, 0.0)][shape - 1]
        corners = [around(at, 1.3 * radius, start + 2 * pi * i / sides) for i in range(sides)]
        self.add("polygon", f'points="{coordinates(corners)}" {paint}', hover)

    def text(
        self,
        at: Point,
        words: str,
        anchor: str = "middle",
        color: str = INK,
        size: int = FONT,
        extra: str = "",
    ) -> None:
        style = f'text-anchor="{anchor}" fill="{color}" font-size="{size}" {extra}'.strip()
        self.parts.append(f'<text x="{at[0]:.1f}" y="{at[1]:.1f}" {style}>{escape(words)}</text>')

    def label(
        self,
        at: Point,
        words: str,
        color: str,
        angle: float,
        reach: int = 160,
        size: int = FONT,
        origin: Point | None = None,
        may_cross: bool = False,
        about: str = "",
    ) -> bool:
        """Name the mark at this point, if there is room within reach, and say whether there was.

        A tap on the name gives `about`.
        """
        extent = text_width(words, size), size + 2
        place = self.labels.place(at, extent, angle, reach, origin, may_cross)
        if not place:
            return False
        if place.leader:
            self.line(at, place.leader, color, 0.9, 'class="leader" stroke-dasharray="3 1.5"')
        halo = 'stroke="#fff" stroke-width="3" paint-order="stroke" pointer-events="none"'
        extra = f'class="name" {halo}' + (f' data-about="{escape(about)}"' if about else "")
        x, y = place.middle
        self.text((x, y + 0.35 * size), words, color=color, size=size, extra=extra)
        return True

    def key(self, short: str, whole: str, color: str = INK) -> None:
        """Say below the axes what a short name stands for, unless it is whole."""
        if short == whole:
            return
        for i, line in enumerate(wrapped(f"{short} = {clipped(whole)}", self.width - 30, 12)):
            self.text((22 if i else 10, self.height + 12), line, "start", color, 12)
            self.height += 17

    def legend(self, entries: Sequence[tuple[str, str, int]], title: str = "") -> None:
        """(words, color, shape) for each entry, in rows below the axes."""
        x, y = 16.0, self.height + 18
        if title:
            size = size_to_fit(title + ":", self.width - 20)
            self.text((x - 6, y), title + ":", "start", size=size)
            x += text_width(title, size) + 14
        for words, color, shape in entries:
            size = size_to_fit(words, self.width - 30)
            needed = text_width(words, size) + 24
            if x + needed - 14 > self.width:
                x, y = 16, y + 20
            self.dot((x, y - 5), color, 5, shape)
            self.text((x + 10, y), words, "start", size=size)
            x += needed
        self.height = y + 10

    def svg(self) -> Svg:
        size = f'width="{self.width}" height="{self.height}"'
        markup = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {self.height}" '
            f'{size} font-family="Helvetica, Arial, sans-serif" role="img" '
            f'aria-label="{escape(self.title)}">\n<rect {size} fill="#fff"></rect>\n'
            + "\n".join(self.parts)
            + "\n</svg>"
        )
        return Svg(in_ascii(markup))


def text_width(text: str, size: float) -> float:
    """In pixels. The viewer picks the font, so this allows for a wide one, such as DejaVu Sans."""
    return size * sum(map(letter_width, text))


def letter_width(c: str) -> float:
    """As a share of the font's size."""
    if unicodedata.combining(c):
        return 0
    if width(c) == 2 or c in "MWmw@%…—ÆŒæœЖШЩЮжшщю":
        return 1.05
    if c in " .,:;!'|/-()[]fijlrtIJ":
        return 0.4
    return 0.64 if c.islower() or c.isdigit() else 0.8


def size_to_fit(text: str, room: float) -> int:
    return min(FONT, int(room / (text_width(text, 1) or 1)))


def wrapped(text: str, room: float, size: float) -> list[str]:
    """Lines that fit. They break between words, or within one that is longer than a line."""
    lines = [""]
    for word in re.findall(r"\S+ ?", text):
        for piece in [word] if text_width(word, size) <= room else list(word):
            if text_width((lines[-1] + piece).rstrip(), size) > room:
                lines.append("")
            lines[-1] += piece
    return [line.strip() for line in lines]


def ticks(middle: float, per_pixel: float, pixels: float) -> Iterator[float]:
    """Round values along an axis, at least 48 pixels apart."""
    power = 10.0 ** floor(log10(48 * per_pixel))
    step = next(m * power for m in (1, 2, 5, 10) if m * power >= 47 * per_pixel)
    half = per_pixel * pixels / 2
    for i in range(ceil((middle - half) / step), floor((middle + half) / step) + 1):
        yield i * step


def tick_text(x: float) -> str:
    digits, _, power = f"{x:.5g}".partition("e")
    return (f"{digits}e{int(power)}" if power else digits).replace("-", "−")


def around(center: Point, distance: float, angle: float) -> tuple[float, float]:
    return center[0] + distance * cos(angle), center[1] + distance * sin(angle)


def coordinates(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
