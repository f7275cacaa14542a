"""The three pictures of a fitted model: scree plot, scores and biplot."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from math import atan2, hypot, isfinite, pi

from ...model.summary import Summary
from ..document import shorten
from ..svg import BLUE, GRAY, INK, PALETTE, RED, Plot, Point, Svg, tick_text

MOST_BARS = 30
MOST_ARROWS = 14
MOST_GROUPS = 12
MOST_NAMED_POINTS = 60
RAMP = ((68, 1, 84), (59, 82, 139), (33, 145, 140), (94, 201, 98), (235, 215, 35))  # dark to light

Style = tuple[str, int]  # a color and a shape


def scree(s: Summary) -> Svg:
    shares = s.shares[:MOST_BARS]
    k = len(shares)
    labels = "component" + f" (first {k} of {len(s.shares)})" * (k < len(s.shares)), "% of variance"
    marks = range(1, k + 1) if k <= 15 else [1, *range(5, k + 1, 5)]
    plot = Plot(
        "Scree plot", labels, [(0.6, 0), (k + 0.4, 100)], (480, 320), x_ticks=marks, margin=0.03
    )
    for i, share in enumerate(shares, 1):
        (left, top), (right, bottom) = plot.at((i - 0.35, 100 * share)), plot.at((i + 0.35, 0))
        size = f'width="{right - left:.1f}" height="{bottom - top:.1f}"'
        plot.add(
            "rect", f'x="{left:.1f}" y="{top:.1f}" {size} fill="{BLUE}"', f"PC{i}: {share:.2%}"
        )
    totals = [plot.at((i, 100 * total)) for i, total in enumerate(s.cumulative[:k], 1)]
    plot.curve(totals, RED)
    for i, (at, total) in enumerate(zip(totals, s.cumulative), 1):
        plot.dot(at, RED, 3.5, hover=f"up to PC{i}: {total:.2%}")
    plot.legend([("share", BLUE, 2), ("cumulative share", RED, 0)])
    return plot.svg()


def scatter(s: Summary) -> Svg:
    if not s.samples:
        raise ValueError("a plot of the scores needs the data: call summary(model, X)")
    flat = len(s.variances) == 1  # with one component, spread the rows out by their number
    points = [(a.scores[0], a.row if flat else a.scores[1]) for a in s.samples]
    labels = axis_name(s, 0), "row" if flat else axis_name(s, 1)
    plot = Plot("Scores", labels, points, equal=not flat, margin=0.08)
    draw_samples(plot, s, points, 0.85)
    names = [sample.label for sample in s.samples]
    if len(set(names)) > 0.6 * len(names) and len(names) <= MOST_NAMED_POINTS:
        for point, name in zip(points, names):
            plot.label(plot.at(point), shorten(name, 14), INK, -pi / 2, reach=10, size=11)
    return plot.svg()


def biplot(s: Summary) -> Svg:
    if len(s.variances) < 2:
        raise ValueError("a biplot needs 2 components, got a model with 1")
    points = [sample.scores for sample in s.samples]
    arrows = chosen_arrows(list(zip(s.components[0], s.components[1])))
    reach = max((hypot(*point) for point in points), default=0)
    stretch = 0.8 * reach / max(hypot(*tip) for tip in arrows.values()) or 1
    tips = {j: (x * stretch, y * stretch) for j, (x, y) in arrows.items()}
    labels = axis_name(s, 0), axis_name(s, 1)
    everything = [(0, 0), *points, *tips.values()]
    plot = Plot("Biplot", labels, everything, (480, 460), equal=True, margin=0.14)
    draw_samples(plot, s, points, 0.4)
    plot.taken.clear()  # names may lie over the pale points, but not over the arrows
    for x, y in tips.values():
        plot.arrow(plot.at((0, 0)), plot.at((x, y)), INK)
        for step in range(1, 20):
            plot.reserve(plot.at((x * step / 20, y * step / 20)))
    for j, (x, y) in tips.items():
        plot.label(plot.at((x, y)), shorten(s.columns[j], 22), INK, atan2(-y, x))
    return plot.svg()


def chosen_arrows(weights: Sequence[Point]) -> dict[int, Point]:
    """Longest first. Of many columns, the longest in each direction, so that names stay legible."""
    order = sorted(range(len(weights)), key=lambda j: -hypot(*weights[j]))
    if len(order) > MOST_ARROWS:
        sectors: dict[int, int] = {}
        for j in order:
            x, y = weights[j]
            if hypot(x, y) > 0.1 * hypot(*weights[order[0]]):
                sectors.setdefault(int(atan2(y, x) / (2 * pi) % 1 * MOST_ARROWS), j)
        order = list(sectors.values())
    return {j: weights[j] for j in order}


def axis_name(s: Summary, i: int) -> str:
    return f"PC{i + 1} ({s.shares[i]:.1%})"


def draw_samples(plot: Plot, s: Summary, points: Sequence[Point], opacity: float) -> None:
    groups = [sample.group for sample in s.samples if sample.group is not None]
    style, legend = coloring(groups) if groups else (lambda _: (BLUE, 0), [])
    radius = 4 if len(points) <= 300 else 2.5
    for sample, point in zip(s.samples, points):
        color, shape = style(sample.group or "")
        about = dict.fromkeys([sample.label, sample.group, f"row {sample.row}"])
        hover = ", ".join(shorten(part, 60) for part in about if part)
        plot.dot(plot.at(point), color, radius, shape, hover, f'opacity="{opacity}"')
        plot.reserve(plot.at(point))
    if legend:
        plot.legend(
            [(shorten(words, 24), *look) for words, look in legend], shorten(s.color_name, 24)
        )


def coloring(groups: Sequence[str]) -> tuple[Callable[[str], Style], list[tuple[str, Style]]]:
    """How to draw each value, and the legend: a ramp for many numbers, else a style per group."""
    counts = Counter(filter(None, groups))
    numbers = {group: x for group in counts if (x := as_number(group)) is not None}
    other: list[tuple[str, Style]] = [("other or missing", (GRAY, 0))]
    if len(numbers) == len(counts) > MOST_GROUPS and len(set(numbers.values())) > 1:
        low, high = min(numbers.values()), max(numbers.values())
        styles = {group: (ramp((x - low) / (high - low)), 0) for group, x in numbers.items()}
        marks = [(float(f"{low + (high - low) * i / 4:.4g}"), ramp(i / 4)) for i in range(5)]
        legend = [(tick_text(x), (color, 0)) for x, color in marks]
    else:
        names = [group for group, _ in counts.most_common(MOST_GROUPS)]
        names.sort(key=lambda group: (numbers.get(group, 0), group))
        legend = [(group, (PALETTE[i % len(PALETTE)], i % 4)) for i, group in enumerate(names)]
        styles = dict(legend)
    unstyled = any(group not in styles for group in groups)
    return lambda group: styles.get(group, (GRAY, 0)), legend + other * unstyled


def as_number(text: str) -> float | None:
    try:
        return float(text) if isfinite(float(text)) else None
    except ValueError:
        return None


def ramp(t: float) -> str:
    i, part = divmod(min(t, 0.999) * (len(RAMP) - 1), 1)
    mixed = (a + (b - a) * part for a, b in zip(RAMP[int(i)], RAMP[int(i) + 1]))
    return "#" + "".join(f"{round(channel):02x}" for channel in mixed)
