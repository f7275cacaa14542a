"""Every value of a PCA worked by hand. Each step is a formula of the steps before it.

A step is worked out when it is first read, and then kept. A Fraction or a Surd is exact, and a
BigFloat is rounded.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from ...linalg.matrix import Matrix
from .algebra import (
    NumberMatrix,
    Numbers,
    diagonal,
    inner,
    normalized,
    null_space,
    orthogonal,
    reciprocals,
    shifted,
    tidy,
    trace,
)
from .polynomial import characteristic, factorize
from .question import Question
from .rotations import Spectrum, spectrum
from .surd import Number, is_exact, square_root

DEFAULT_SHARE = Fraction(4, 5)
BY_HAND = 3  # up to this many columns, the working is shown in full
NO_ROWS: NumberMatrix = Matrix.from_rows([])  # the samples of a lesson that starts from C


class Derivation:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.given: NumberMatrix = Matrix.from_rows(question.given)
        self.data = NO_ROWS if question.from_covariance else self.given
        self.n, self.p = len(self.data), len(question.given[0])
        self.divisor = self.n - question.ddof

    @cached_property
    def has_decimals(self) -> bool:
        """Whether the numbers were given as decimals, and so read best that way."""
        cells = [x for row in self.question.given for x in row]
        bottoms = {x.denominator if isinstance(x, Fraction) else 3 for x in cells}
        return bottoms != {1} and all(10**20 % bottom == 0 for bottom in bottoms)

    # From the data to their covariance.

    @cached_property
    def mean(self) -> Numbers:
        if not self.data:
            return (Fraction(0),) * self.p
        return tuple(sum(column, Fraction(0)) / self.n for column in self.data.columns)

    @cached_property
    def centered(self) -> NumberMatrix:
        return self.data - self.mean if self.data else NO_ROWS

    @cached_property
    def raw_covariance(self) -> NumberMatrix:
        """Before any standardizing."""
        if not self.data:
            return self.given
        return self.centered.T @ self.centered / self.divisor

    @cached_property
    def scale(self) -> Numbers:
        """What each column is divided by: its standard deviation, or 1."""
        if not self.question.standardize:
            return (Fraction(1),) * self.p
        return tuple(square_root(variance or 1) for variance in diagonal(self.raw_covariance))

    @cached_property
    def Z(self) -> NumberMatrix:
        return self.centered * reciprocals(self.scale) if self.data else NO_ROWS

    @cached_property
    def covariance(self) -> NumberMatrix:
        per = reciprocals(self.scale)
        return (self.raw_covariance * per).T * per

    # From the covariance to the axes.

    @cached_property
    def similar(self) -> NumberMatrix:
        """A matrix with the eigenvalues of C, and without the square roots of standardizing.

        With R for the raw covariance and S for the scales, C is S⁻¹RS⁻¹. This is S⁻²R,
        whose eigenvectors w give ours as Sw.
        """
        return (self.raw_covariance * [1 / (s * s) for s in self.scale]).T

    @cached_property
    def polynomial(self) -> Numbers:
        return characteristic(self.similar)

    @cached_property
    def determinant(self) -> Numbers:
        """The coefficients of det(C − λI), which for an odd p start with −1."""
        return [c * (-1) ** self.p for c in self.polynomial]

    @cached_property
    def factored(self) -> tuple[Sequence[Numbers], Numbers]:
        rational = tuple(c for c in self.polynomial if isinstance(c, Fraction))
        if len(rational) == len(self.polynomial) and not self.question.is_rounded:
            return factorize(rational)
        return [tuple(self.polynomial)], self.jacobi.values

    @cached_property
    def jacobi(self) -> Spectrum:
        return spectrum(self.covariance)

    @cached_property
    def eigenvalues(self) -> Numbers:
        """Exact where the polynomial gives them so. Otherwise Jacobi's, which have more digits."""
        pairs = zip(self.factored[1], self.jacobi.values)
        return tuple(root if is_exact(root) else value for root, value in pairs)

    @cached_property
    def has_equal_eigenvalues(self) -> bool:
        return any(a == b for a, b in zip(self.eigenvalues, self.eigenvalues[1:]))

    @cached_property
    def eigenvectors(self) -> NumberMatrix:
        vectors: list[Numbers] = []
        while (i := len(vectors)) < self.p:
            value = self.eigenvalues[i]
            basis = null_space(shifted(self.similar, value)) if is_exact(value) else []
            if basis:  # a repeated eigenvalue brings as many vectors as it has copies
                basis = orthogonal(basis, [s * s for s in self.scale])
                vectors += map(tidy, Matrix.from_rows(basis) * self.scale)
            else:
                v = self.jacobi.vectors[i]
                vectors.append(tidy(v) if self.p <= BY_HAND else v)
        return Matrix.from_rows(vectors)

    @cached_property
    def components(self) -> NumberMatrix:
        return Matrix.from_rows(map(normalized, self.eigenvectors))

    @cached_property
    def diagonalized(self) -> NumberMatrix:
        return self.components @ self.covariance @ self.components.T

    # What the axes hold.

    @cached_property
    def variances(self) -> Numbers:
        """The eigenvalues, with 0 for any that the rounding of a given matrix has made negative."""
        if not self.question.is_rounded:
            return self.eigenvalues
        return tuple(value if value > 0 else Fraction(0) for value in self.eigenvalues)

    @cached_property
    def total(self) -> Number:
        return sum(self.variances) if self.question.is_rounded else trace(self.covariance)

    @cached_property
    def shares(self) -> Numbers:
        return tuple(value / self.total for value in self.variances)

    @cached_property
    def cumulative(self) -> Numbers:
        return (*accumulate(self.shares[:-1]), Fraction(1))

    @cached_property
    def rank(self) -> int:
        """The fewest components that lose nothing."""
        return sum(map(bool, self.variances))

    @cached_property
    def k(self) -> int:
        """As asked, or else the fewest that reach the default share, leaving at least one out."""
        return self.question.k or 1 + sum(share < DEFAULT_SHARE for share in self.cumulative[:-2])

    @cached_property
    def spreads(self) -> Numbers:
        """The standard deviation along each component."""
        return tuple(map(square_root, self.variances))

    @cached_property
    def correlations(self) -> NumberMatrix:
        """Of each component, as a row, with each column."""
        per = reciprocals(list(map(square_root, diagonal(self.covariance))))
        return (self.components.T * self.spreads).T * per

    # There and back.

    @cached_property
    def kept(self) -> NumberMatrix:
        return self.components[: self.k]

    @cached_property
    def scores(self) -> NumberMatrix:
        return self.Z @ self.kept.T if self.data else NO_ROWS

    @cached_property
    def whitened(self) -> NumberMatrix:
        return self.scores * reciprocals(self.spreads[: self.k]) if self.data else NO_ROWS

    @cached_property
    def whitening(self) -> NumberMatrix:
        """The rows that give whitened scores at once."""
        return (self.kept.T * reciprocals(self.spreads[: self.k])).T

    @cached_property
    def projected(self) -> NumberMatrix:
        """Y W: the rows of Z, less what lay along the other components."""
        return self.scores @ self.kept

    @cached_property
    def reconstruction(self) -> NumberMatrix:
        if not self.data:
            return NO_ROWS
        back = self.projected * self.scale + self.mean
        # If nothing is lost it is exact, even where P is not.
        return self.data if back == self.data else back

    @cached_property
    def residual(self) -> NumberMatrix:
        if not self.lost or not self.data:
            return Matrix.from_rows([[Fraction(0)] * self.p] * len(self.data))
        return self.Z - self.projected

    @cached_property
    def squared_error(self) -> Number:
        return sum((inner(e, e) for e in self.residual), Fraction(0))

    @cached_property
    def lost(self) -> Number:
        return sum(self.variances[self.k :], Fraction(0))

    @cached_property
    def new(self) -> Derivation | None:
        """The same steps for the new point, with the mean, scales and axes of the data."""
        if self.question.point is None:
            return None
        new = Derivation(self.question)
        new.data = Matrix.from_rows([self.question.point])
        new.mean, new.scale = self.mean, self.scale
        new.k, new.kept, new.spreads = self.k, self.kept, self.spreads
        return new

    @cached_property
    def other_divisor(self) -> int:
        return self.n - (self.question.ddof == 0)

    @cached_property
    def other_eigenvalues(self) -> Numbers:
        if self.question.standardize or not self.data:
            return self.variances
        return tuple(value * self.divisor / self.other_divisor for value in self.eigenvalues)
