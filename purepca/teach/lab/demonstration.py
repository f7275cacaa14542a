"""The end of the lab: the learner's own functions, on the five points and on handwritten digits."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from importlib.resources import files
from itertools import batched
from typing import Any, NamedTuple

from ...linalg.matrix import Matrix
from ...linalg.vector import Vector
from ...model.pca import PCA
from ...render.document import Block, Command, Heading, Prose
from ...steps import center, covariance
from .attempt import Function, Parts, as_parts, attempt
from .results import Convert, gap, is_ordinary, same
from .review import Review, exception, shown
from .slips import RAISES

FIVE_POINTS = Matrix([[-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]])
THE_THREE = 3  # the row of the digit to rebuild
COUNTS = 1, 5, 15  # of components to rebuild it from
SHADES = " ░▒▓█"
SIDE, BLACK = 8, 16  # an image has SIDE × SIDE pixels, from 0 to BLACK


class Learner(NamedTuple):
    """A learner's functions. Each gets its arguments through `convert`, as when it was marked."""

    functions: Mapping[str, Function]
    convert: Convert

    def call(self, name: str, arguments: tuple[Any, ...], *shapes: tuple[int, int]) -> Parts:
        tried = attempt(self.functions[name], arguments, self.convert)
        if tried.error:
            raise tried.error
        parts = as_parts(tried.returned, shapes)
        if tuple(A.shape for A in parts) != shapes or not all(map(is_ordinary, parts)):
            sizes = " and ".join(f"{rows} × {columns}" for rows, columns in shapes)
            raise ValueError(f"{name} should have given {sizes} finite numbers here, but did not")
        return parts


def demonstration(functions: Mapping[str, Function], convert: Convert) -> Review:
    learner = Learner(functions, convert)
    blocks: list[Block] = [Heading("Your PCA at work", 1)]
    try:
        blocks.extend(five_points(learner))
        blocks.extend(digits(learner))
    except (Exception, SystemExit) as error:
        blocks.append(Prose("Your functions passed their examples, but failed here."))
        blocks.extend(exception(error))
        return Review(False, [RAISES], blocks)
    return Review(True, [], blocks)


def five_points(learner: Learner) -> Iterator[Block]:
    yield Heading("The five points")
    X = FIVE_POINTS
    n, p = X.shape
    [Z] = learner.call("center", (X,), (n, p))
    [C] = learner.call("covariance", (Z,), (p, p))
    if not same(C, covariance(X, ddof=0)):
        yield Prose("The course divides by n here, and you by n − 1, so we multiply your C by 4/5.")
        C = C * (n - 1) / n
    [variances], P = learner.call("eigenpairs", (C, p), (1, p), (p, p))
    [Y] = learner.call("project", (Z, P[:1]), (n, 1))

    decimals = " and ".join(f"{x:.4g}" for x in variances)
    fractions = " and ".join(str(Fraction(x).limit_denominator(10)) for x in variances)
    yield Prose(f"Your functions find the variances {decimals}, that is, {fractions}.")
    yield from shown("These are the scores on your first component", Y.T)


def digits(learner: Learner) -> Iterator[Block]:
    yield Heading("A handwritten digit")
    X = images()
    n, p = X.shape
    k = max(COUNTS)
    [[m]] = learner.call("mean", (X,), (1, p))
    [Z] = learner.call("center", (X,), (n, p))
    [C] = learner.call("covariance", (Z,), (p, p))
    _, P = learner.call("eigenpairs", (C, k), (1, k), (k, p))
    rebuilt = {}
    for count in COUNTS:
        [Y] = learner.call("project", (Z, P[:count]), (n, count))
        [rebuilt[count]] = learner.call("reconstruct", (Y, P[:count], m), (n, p))

    yield Prose(
        f"Your functions took a PCA of {n} images of {p} pixels (Alpaydin and Kaynak, CC BY 4.0). "
        "Here they rebuild one of them from its first k scores."
    )
    pictures = {f"k = {count}": R[THE_THREE] for count, R in rebuilt.items()}
    yield Command(side_by_side(pictures | {"the original": X[THE_THREE]}), "text")
    lost = gap(rebuilt[k] - m, center(X)) ** 2  # the squared error, over all the squares in Z
    least = 1 - sum(PCA(k).fit(X).explained_variance_ratio_)
    yield Prose(
        f"With k = {k}, your PCA loses {lost:.2%} of the variance of all the images. The least "
        f"that any can lose is {least:.2%}."
    )


def images() -> Matrix[float]:
    lines = files(__package__).joinpath("digits.txt").read_text(encoding="utf-8").splitlines()
    return Matrix([int(pixel, BLACK + 1) for pixel in line] for line in lines if line[0] != "#")


def side_by_side(pictures: Mapping[str, Vector[float]]) -> str:
    columns = [[caption.center(2 * SIDE), *drawn(image)] for caption, image in pictures.items()]
    return "\n".join("   ".join(line).rstrip() for line in zip(*columns))


def drawn(image: Sequence[float]) -> list[str]:
    """The lines of one image. A pixel is two characters wide, which makes it about square."""
    pixels = []
    for ink in image:
        darkness = min(max(ink / BLACK, 0), 1)  # a rebuilt pixel may be out of range
        pixels.append(2 * SHADES[round(darkness * (len(SHADES) - 1))])
    return ["".join(line) for line in batched(pixels, SIDE, strict=True)]
