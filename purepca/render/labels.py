"""Where to write a name, so that there is no doubt what it names.

A name goes right beside its mark if that is then the nearest mark to it. Otherwise it goes further
out, with a line that leads to it.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from math import cos, dist, hypot, pi, sin
from typing import NamedTuple

Point = Sequence[float]
Box = tuple[float, float, float, float]  # left, top, right, bottom

BESIDE, SHORTEST_LEADER, STEP = 6, 18, 10  # pixels
TURNS = (0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2, 1.6, -1.6, 2.1, -2.1, 2.6, -2.6, pi)
APART = 11  # pixels between names side by side, so that 1 and 44 do not read as 144
CLEARLY = 2  # pixels by which its own mark must be the nearest


class Place(NamedTuple):
    box: Box
    leader: Point | None  # where a line from the mark ends

    @property
    def middle(self) -> Point:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2


class Labels:
    def __init__(self, frame: Box) -> None:
        self.frame = frame
        self.marks: list[Point] = []  # what a name could be taken to belong to
        self.spots: list[Point] = []  # what else it should not cover
        self.boxes: list[Box] = []

    def place(
        self,
        at: Point,
        size: Point,
        angle: float,
        reach: float,
        origin: Point | None = None,
        may_cross: bool = False,
    ) -> Place | None:
        """The nearest free place, toward `angle` if it can be, and on our side of any `origin`."""
        radius = reach + 2 * size[0]
        marks = sorted(
            (mark for mark in self.marks if 0 < dist(mark, at) < radius), key=partial(dist, at)
        )
        spots = [spot for spot in self.spots if dist(spot, at) < radius] + marks
        for place in candidates(at, size, angle, reach):
            is_clear = (
                (place.leader or is_nearest(place, at, marks))
                and self.is_free(place, [] if may_cross else spots)
                and (may_cross or not self.crosses(place, at))
                and (not origin or is_beyond(place, at, origin))
            )
            if is_clear:
                self.boxes.append(place.box)
                self.spots += along(at, place.leader or at)
                return place
        return None

    def is_free(self, place: Place, spots: Sequence[Point]) -> bool:
        (x0, y0, x1, y1), (left, top, right, bottom) = place.box, self.frame
        if x0 < left or y0 < top or x1 > right or y1 > bottom:
            return False
        if any(
            a - APART < x1 and x0 < c + APART and b < y1 and y0 < d for a, b, c, d in self.boxes
        ):
            return False
        return not covers((x0 - 3, y0 - 3, x1 + 3, y1 + 3), spots)

    def crosses(self, place: Place, at: Point) -> bool:
        """Whether the leader runs through another name."""
        leader = along(at, place.leader or at)
        return any(covers(box, leader) for box in self.boxes)


def candidates(at: Point, size: Point, angle: float, reach: float) -> Iterator[Place]:
    half_width, half_height = size[0] / 2, size[1] / 2
    for distance in [BESIDE, *range(SHORTEST_LEADER, int(reach), STEP)]:
        for turn in TURNS:
            dx, dy = cos(angle + turn), sin(angle + turn)
            end = at[0] + distance * dx, at[1] + distance * dy
            x = end[0] + half_width * max(-1, min(1, 2 * dx))
            y = end[1] + half_height * max(-1, min(1, 2 * dy))
            box = x - half_width, y - half_height, x + half_width, y + half_height
            yield Place(box, end if distance > BESIDE else None)


def is_nearest(place: Place, at: Point, others: Sequence[Point]) -> bool:
    """Whether `at` is the mark nearest the name's edge and its middle. `others` are sorted."""
    edge, middle = gap(place.box, at) + CLEARLY, dist(place.middle, at) + 4 * CLEARLY
    radius = 2 * middle + place.box[2] - place.box[0]
    near = takewhile(lambda mark: dist(mark, at) < radius, others)
    return all(gap(place.box, mark) > edge and dist(place.middle, mark) > middle for mark in near)


def is_beyond(place: Place, at: Point, origin: Point) -> bool:
    return sum((m - o) * (a - o) for m, a, o in zip(place.middle, at, origin)) >= 0


def covers(box: Box, points: Sequence[Point]) -> bool:
    left, top, right, bottom = box
    return any(top < y < bottom for x, y in points if left < x < right)


def gap(box: Box, point: Point) -> float:
    x, y = point
    return hypot(max(box[0] - x, 0, x - box[2]), max(box[1] - y, 0, y - box[3]))


def along(a: Point, b: Point) -> list[Point]:
    """Points a few pixels apart on the line from a to b, without its ends."""
    count = int(dist(a, b) / 5) + 1
    return [[x + (y - x) * i / count for x, y in zip(a, b)] for i in range(1, count)]
