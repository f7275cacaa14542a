"""The playground's picture: a grid that fits the data, and the numbers that stand beside it."""

from collections.abc import Sequence
from fractions import Fraction
from math import atan2, ceil, floor, log10
from typing import Any, NamedTuple

from ...linalg.checks import Names
from ...linalg.vector import Vector
from ...render.document import Equation, Grid, divisor_name, shortened
from ...render.html import body
from ...render.svg import BLUE, GRAY, GREEN, INK, PALE, PALETTE, RED, Plot, Point, coordinates
from ...render.text import inline
from ..lesson.algebra import Entries, diagonal, magnitude
from ..lesson.derivation import Derivation
from ..lesson.figures import ellipse, plane
from ..lesson.notation import grids, in_decimals

Frame = Sequence[Point]  # two opposite corners of the grid

SIZE = 400, 380  # which leaves a square within the axes
REACH = 8  # small whole numbers all get one grid, which has room to play
FAR = 1000  # times its spread. A cloud this far out is centered, or its ticks would read alike.
DWARFS = 100  # times the variance. Beside such a column, another shows as a line.
MARKS = (BLUE, 0), (PALETTE[1], 2)  # a color and a shape for each class


class Axis(NamedTuple):
    label: str
    origin: Any = 0  # the value that is drawn at 0
    scale: float = 1.0


class Board:
    """X is the table if it has two columns of samples, which can be moved; otherwise None.

    Then the picture is the lesson's: the ellipse of C, in the plane of the first two components.
    """

    def __init__(self, X: Entries | None, names: Names, d: Derivation | None, frame: Frame) -> None:
        self.X, self.d, self.axes = X, d, axes_for(names, d)
        self.points = list(map(self.drawn, X or ()))
        self.middle = self.drawn(d.mean) if d and X else Vector((0.0, 0.0))
        self.ring: list[Vector[float]] = []
        if d:
            self.plane = plane(d)
            self.points = self.points or list(map(Vector, self.plane.points))
            self.ring = [self.middle + point for point in ellipse(d, self.plane)]
        if not frame and X is not None and all(map(is_small_and_whole, self.points)):
            frame = [[-REACH - 0.5] * 2, [REACH + 0.5] * 2]
        extent, (across, up) = [*(frame or self.ring), *self.points], self.axes
        labels, margin = (across.label, up.label), 0 if frame else 0.1
        self.plot = Plot("The data and their axes", labels, extent, SIZE, True, margin=margin)
        left, top, right, bottom = self.plot.frame
        self.frame = self.under((left, bottom)), self.under((right, top))

    def drawn(self, row: Sequence[Any]) -> Vector[float]:
        return Vector(float(x - axis.origin) / axis.scale for x, axis in zip(row, self.axes))

    def under(self, pixel: Point) -> Vector[float]:
        """The inverse of `Plot.at`."""
        (x, y), (across, down) = self.plot.at(self.plot.middle), self.plot.per_pixel
        return Vector(((pixel[0] - x) * across, (y - pixel[1]) * down)) + self.plot.middle

    def step(self, j: int) -> Fraction:
        """What a point moves by in column j: a power of ten, and whole if the column is."""
        width = (self.frame[1][j] - self.frame[0][j]) * self.axes[j].scale
        step = Fraction(10) ** floor(log10(width / REACH))
        column = [row[j] for row in self.X] if self.X else []
        is_whole = all(isinstance(x, Fraction) and x.denominator == 1 for x in column)
        return max(step, Fraction(1)) if is_whole else step

    def toward(self, row: Sequence[Any], place: Point) -> list[Any]:
        """The row, moved by whole steps to this place. A place is in shares of the picture."""
        away = self.under(Vector(place) * SIZE) - self.drawn(row)
        steps = [self.step(0), self.step(1)]
        counts = (round(x * axis.scale / step) for x, axis, step in zip(away, self.axes, steps))
        return [x + count * step for x, count, step in zip(row, counts, steps)]

    def handles(self) -> dict[str, Any]:
        """What board.js needs in order to move the points."""
        pixels = [self.step(j) / self.axes[j].scale / self.plot.per_pixel[j] for j in (0, 1)]
        return {
            "places": [Vector(self.plot.at(point)) / SIZE for point in self.points],
            "names": [", ".join(f"{float(x):.12g}" for x in row) for row in self.X or ()],
            "step": Vector(pixels) / SIZE,
            "frame": self.frame,
        }

    def picture(self, classes: str) -> str:
        plot, size = self.plot, 6 if len(self.points) < 40 else 3
        marks = [MARKS[classes[i : i + 1] == "1"] for i in range(len(self.points))]
        self.rule()
        if self.d:
            ring = coordinates(list(map(plot.at, self.ring)))
            plot.add("polygon", f'class="ellipse" points="{ring}"')
            for u, color in zip(map(Vector, self.plane.axes), (RED, GREEN)):
                plot.arrow(self.edge(-u), self.edge(u), color)
            for point, mark in zip(self.points, marks):
                self.shadows(point, mark if classes else (RED, 0), 2 if classes else 1, size / 2)
        for point, (color, shape) in zip(self.points, marks):
            plot.dot(plot.at(point), color, size, shape)
            plot.labels.spots.append(plot.at(point))
        if self.d:
            for i, (x, y) in enumerate(self.plane.axes, 1):
                plot.label(self.edge(Vector((x, y))), f"PC{i}", INK, atan2(y, -x), size=16)
        return plot.svg()

    def rule(self) -> None:
        """A line at each whole number, beneath the axes' own, if there are few enough."""
        plot, ((left, bottom), (right, top)) = self.plot, self.frame
        if right - left < 4 * REACH:
            axes, plot.parts = plot.parts, []
            for x in range(ceil(left), floor(right) + 1):
                plot.line(plot.at((x, bottom)), plot.at((x, top)), PALE, 0.6)
            for y in range(ceil(bottom), floor(top) + 1):
                plot.line(plot.at((left, y)), plot.at((right, y)), PALE, 0.6)
            plot.parts += axes

    def edge(self, u: Vector[float]) -> Point:
        """The pixel at which a ray from the mean, in the direction u, leaves the grid."""
        reaches = [(self.frame[x > 0][j] - self.middle[j]) / x for j, x in enumerate(u) if x]
        return self.plot.at(self.middle + u * min(reaches))

    def shadows(self, point: Vector[float], mark: tuple[str, int], k: int, size: float) -> None:
        """The point's foot on each of the first k components, and its drop onto the first."""
        plot, axes = self.plot, map(Vector, self.plane.axes[:k])
        feet = [plot.at(self.middle + u * ((point - self.middle) @ u)) for u in axes]
        plot.line(plot.at(point), feet[0], GRAY, size / 3)
        for foot in feet:
            plot.dot(foot, mark[0], size + (k - 1) / 2, mark[1], extra='class="shadow"')


def axes_for(names: Names, d: Derivation | None) -> list[Axis]:
    if d and d.p > 2:
        return [Axis("PC1"), Axis("PC2")]
    labels = shortened(names or ["column 1", "column 2"], 24)
    if not d or not (d.question.standardize or max(map(magnitude, d.mean)) > FAR * d.spreads[0]):
        return list(map(Axis, labels))
    done = "standardized" if d.question.standardize else "centered"
    return [Axis(f"{name}, {done}", m, float(s)) for name, m, s in zip(labels, d.mean, d.scale)]


def is_small_and_whole(point: Point) -> bool:
    return all(x in range(-REACH, REACH + 1) for x in point)


def legend(d: Derivation, classes: str) -> str:
    if d.p == 1:
        return "A picture needs two columns."
    words = [f"With {d.p} columns, this is the plane of PC1 and PC2."] if d.p > 2 else []
    if d.data:
        axes = "PC1 or on PC2" if classes else "PC1"
        words.append(f"A small dot is a point's shadow on {axes}, and marks its score.")
        words.append("A gray line is what PC1 alone leaves out.")
    words.append("The ellipse lies two standard deviations from the mean, in every direction.")
    least, most = min(diagonal(d.covariance)), max(diagonal(d.covariance))
    if 0 < least * DWARFS < most:
        words.append("One column varies far more than another. To weigh them alike, standardize.")
    return " ".join(words)


def readout(d: Derivation) -> str:
    """C, and its eigenvalues with their shares."""
    relation, entries = grids(d.covariance, decimals=False, most=d.p)[-1]
    C, values = Equation([(f"C {relation} ", Grid(entries))]), ""
    for i, (value, share) in enumerate(zip(d.variances, d.shares), 1):
        relation, [digits] = in_decimals([value])
        name = f'<b class="pc{i}">PC{i}</b>'
        values += f"<p>{name} λ {relation} {inline(digits)} ({float(share):.1%})</p>"
    divisor = f"Variance divides by {divisor_name(d.n, d.question.ddof)}." if d.data else ""
    return f'<div class="pair">{body([C])}<div>{values}</div></div><p class="hint">{divisor}</p>'
