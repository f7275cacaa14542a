"""The color and shape of each point, by its group or its value."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from math import isfinite

from ..render.svg import GRAY, PALETTE, tick_text

MOST_GROUPS = len(PALETTE)
RAMP = ((68, 1, 84), (59, 82, 139), (33, 145, 140), (94, 201, 98), (235, 215, 35))  # dark to light

Style = tuple[str, int]  # a color and a shape


def coloring(groups: Sequence[str]) -> tuple[Callable[[str], Style], list[tuple[str, Style]]]:
    """How to draw each value, and the legend: a ramp for many numbers, else a style per group."""
    counts = Counter(filter(None, groups))
    numbers = {group: x for group in counts if (x := as_number(group)) is not None}
    if len(numbers) == len(counts) > MOST_GROUPS and len(set(numbers.values())) > 1:
        low, high = min(numbers.values()), max(numbers.values())
        styles = {group: (ramp((x - low) / (high - low)), 0) for group, x in numbers.items()}
        marks = [(float(f"{low + (high - low) * i / 4:.4g}"), ramp(i / 4)) for i in range(5)]
        legend = [(tick_text(x), (color, 0)) for x, color in marks]
    else:
        names = [group for group, _ in counts.most_common(MOST_GROUPS)]
        names.sort(key=lambda group: (numbers.get(group, 0), group))
        legend = [(group, (PALETTE[i], i % 4)) for i, group in enumerate(names)]
        styles = dict(legend)
    if any(group not in styles for group in groups):
        legend.append(("other or missing", (GRAY, 0)))
    return lambda group: styles.get(group, (GRAY, 0)), legend


def as_number(text: str) -> float | None:
    try:
        return float(text) if isfinite(float(text)) else None
    except ValueError:
        return None


def ramp(t: float) -> str:
    i, part = divmod(min(t, 0.999) * (len(RAMP) - 1), 1)
    mixed = (a + (b - a) * part for a, b in zip(RAMP[int(i)], RAMP[int(i) + 1]))
    return "#" + "".join(f"{round(channel):02x}" for channel in mixed)
