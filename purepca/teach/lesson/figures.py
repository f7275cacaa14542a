"""The pictures and the two controls of the HTML lesson. lesson.js moves them."""

import json
from collections.abc import Sequence
from functools import cache
from math import atan2, cos, degrees, hypot, radians, sin
from typing import NamedTuple

from ...linalg.vector import dot
from ...render.document import Block, Figure, WebOnly, shortened
from ...render.html import body, escape
from ...render.svg import BLUE, GRAY, GREEN, INK, RED, Plot, Point, Svg, around
from .algebra import floats
from .derivation import Derivation
from .notation import rounded

MOST_POINTS = 200  # more would only hide each other


class Plane(NamedTuple):
    points: Sequence[tuple[float, ...]]
    axes: Sequence[tuple[float, ...]]
    peak: float  # the angle of the first component, in degrees
    turning: Sequence[tuple[float, float]]  # (angle, variance in that direction)
    is_round: bool  # whether every direction has the same variance


def plane(d: Derivation) -> Plane:
    points, axes = list(map(floats, d.Z)), list(map(floats, d.components[:2]))
    if d.p > 2:
        points, axes = [tuple(dot(z, u) for u in axes) for z in points], [(1.0, 0.0), (0.0, 1.0)]
    peak = (degrees(atan2(axes[0][1], axes[0][0])) + 90) % 180 - 90
    first, second = floats(d.variances[:2])

    def variance(angle: float) -> float:
        """uᵀCu, by way of the eigenvalues so that nothing cancels. cos 90° is rounded to 0."""
        away = radians(angle - peak)
        return first * round(cos(away), 14) ** 2 + second * sin(away) ** 2

    angles = [peak if angle == round(peak) else angle for angle in range(-90, 91)]
    is_round = d.eigenvalues[0] == d.eigenvalues[1]
    return Plane(points, axes, peak, [(angle, variance(angle)) for angle in angles], is_round)


def thinned(points: Sequence[Point]) -> Sequence[Point]:
    count = min(len(points), MOST_POINTS)
    return [points[i * len(points) // count] for i in range(count)]


def column_names(d: Derivation) -> tuple[str, str]:
    first, second = shortened(d.question.names or ["column 1", "column 2"], 28)[:2]
    return first, second


def scatter(plot: Plot, points: Sequence[Point]) -> None:
    for point in points:
        plot.dot(
            plot.at(point), BLUE, 4.5 if len(points) < 40 else 2.5, extra='fill-opacity="0.85"'
        )
        plot.labels.spots.append(plot.at(point))


def cloud(d: Derivation) -> Svg:
    points = thinned([(float(row[0]), float(row[1])) for row in d.centered])
    plot = Plot("The centered data", column_names(d), points, (480, 320), equal=True, margin=0.1)
    scatter(plot, points)
    return plot.svg()


def cloud_figure(d: Derivation) -> Figure:
    part = ", in their first two columns" if d.p > 2 else ""
    some = f" {MOST_POINTS} of the rows are drawn." if len(d.data) > MOST_POINTS else ""
    return Figure(lambda: cloud(d), f"The centered data{part}.{some}")


def round_plot(d: Derivation, title: str, size: tuple[int, int]) -> tuple[Plot, Plane, float]:
    """Equal axes with room for a line through the origin at any angle, and its reach in pixels."""
    view = plane(d)
    radius = max((hypot(*point) for point in view.points), default=2 * float(d.spreads[0]))
    labels = column_names(d) if d.p == 2 else ("PC1", "PC2")
    plot = Plot(title, labels, [(-radius, -radius), (radius, radius)], size, equal=True)
    return plot, view, 1.1 * radius / plot.per_pixel[0]


def shadows(plot: Plot, points: Sequence[Point], angle: float) -> None:
    """Each point, joined to its foot on the line through the origin at this angle."""
    c, s = cos(radians(angle)), sin(radians(angle))
    for x, y in points:
        foot = plot.at(((x * c + y * s) * c, (x * c + y * s) * s))
        plot.line(plot.at((x, y)), foot, GRAY, 1 if len(points) < 40 else 0.5, 'class="drop"')
        plot.dot(foot, RED, 3.5 if len(points) < 40 else 2, extra='class="shadow"')
    scatter(plot, points)


def projection(d: Derivation) -> Svg:
    plot, view, reach = round_plot(d, "The data and their principal axes", (440, 420))
    origin = plot.at((0, 0))
    angles = [atan2(-y, x) for x, y in view.axes]
    for angle, color in zip(angles, (RED, GREEN)):
        plot.arrow(around(origin, -reach, angle), around(origin, reach, angle), color)
    shadows(plot, thinned(view.points), view.peak)
    for i, angle in enumerate(angles, 1):
        plot.label(around(origin, reach, angle), f"PC{i}", INK, angle)
    return plot.svg()


def projection_figure(d: Derivation) -> Figure:
    seen = ", seen in the plane of the first two" if d.p > 2 else ""
    return Figure(
        lambda: projection(d),
        f"The principal axes{seen}. Each point drops straight onto PC1, and its score is how far "
        "from the origin it lands. The gray lines are what PC1 alone leaves out.",
    )


def variance_curve(view: Plane) -> Plot:
    labels = "direction (degrees)", "variance"
    plot = Plot(
        "Variance by direction",
        labels,
        [(0, 0), *view.turning],
        (330, 310),
        x_ticks=range(-90, 91, 45),
        margin=0.08,
    )
    plot.curve([plot.at(stop) for stop in view.turning], INK)
    top = plot.at((view.peak, dict(view.turning)[view.peak]))
    if not view.is_round:
        plot.line(plot.at((view.peak, 0)), top, RED, 1, 'stroke-dasharray="4 3"')
        plot.label(plot.at((view.peak, 0)), "PC1", INK, -0.8)
    return plot


def ellipse(d: Derivation, view: Plane) -> list[Point]:
    """Two standard deviations out, in every direction."""
    (a, b), ((ux, uy), (vx, vy)) = (2 * float(s) for s in d.spreads[:2]), view.axes
    around_it = [(a * cos(radians(t)), b * sin(radians(t))) for t in range(0, 361, 6)]
    return [(s * ux + t * vx, s * uy + t * vy) for s, t in around_it]


class Turning(NamedTuple):
    view: Plane
    start: int  # the stop at which the line is drawn
    plot: Plot  # of the data and the line
    curve: Plot

    def pictures(self) -> str:
        return f'<div class="pair">{self.plot.svg()}{self.curve.svg()}</div>'


def turning(d: Derivation) -> WebOnly:
    """The panel with its slider; or, where nothing can move, its pictures as they start."""
    where = " This is the plane of the first two components, found below." if d.p > 2 else ""
    caption = f"The dot on the curve is the variance uᵀCu in the line's direction u.{where}"
    drawn = cache(lambda: turning_plots(d))  # a web page has both forms, one of them for print
    still = Figure(lambda: drawn().pictures(), caption)
    return WebOnly(lambda: turning_panel(drawn(), where), [still])


def turning_plots(d: Derivation) -> Turning:
    plot, view, reach = round_plot(d, "The data and a direction through them", (330, 310))
    origin, start = plot.at((0, 0)), (round(view.peak) + 30) % 180
    angle = view.turning[start][0]
    turned = f'class="direction" transform="rotate({-angle:.1f} {origin[0]} {origin[1]})"'
    plot.line(around(origin, -reach, 0), around(origin, reach, 0), RED, 2, turned)
    shadows(plot, thinned(view.points), angle)
    if not view.points:
        plot.curve([plot.at(point) for point in ellipse(d, view)], BLUE)
    curve = variance_curve(view)
    curve.dot(curve.at(view.turning[start]), RED, 6, extra='class="marker"')
    return Turning(view, start, plot, curve)


def turning_panel(drawn: Turning, where: str) -> str:
    view, start, plot, curve = drawn
    same = ", as in every direction. Any of them can be PC1."
    stops = [
        [
            round(a, 2),
            *(round(x, 1) for x in curve.at((a, value))),
            f"{'≈ ' if a % 1 else ''}{a:.4g}°: variance ≈ {rounded(value)}".replace("-", "−")
            + (same if view.is_round else ", the greatest. This is PC1." if a == view.peak else ""),
        ]
        for a, value in view.turning
    ]
    data = escape(json.dumps({"stops": stops, "origin": plot.at((0, 0))}, ensure_ascii=False))
    watch = "watch the points' shadows spread out and bunch up"
    if not view.points:
        watch = "compare it with the ellipse, which shows the shape of such data"
    return (
        f'<div class="panel turn" data-turn="{data}">\n'
        "<p>C gives the variance in any unit direction u, as uᵀCu. Turn the line, and "
        f"{watch}.{where}</p>\n"
        f'{drawn.pictures()}\n<label class="controls">Direction'
        f'<input type="range" min="0" max="{len(stops) - 1}" value="{start}"></label>\n'
        "<output></output></div>"
    )


def stepping_panel(frames: Sequence[Sequence[Block]]) -> str:
    slider = f'<input type="range" min="0" max="{len(frames) - 1}" value="0" aria-label="Rotation">'
    return (
        '<div class="panel steps">\n'
        f'<div class="controls"><button>Back</button>{slider}<button>Next</button></div>\n'
        + "\n".join(f'<div class="frame">{body(frame)}</div>' for frame in frames)
        + "</div>"
    )
