"""Every value of a PCA worked by hand. Each step is a formula of the steps before it.

A step is worked out when it is first read, and then kept. A Fraction or a Surd is exact, and a
Near is rounded.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Any

from .algebra import (
    Entries,
    Numbers,
    diagonal,
    inner,
    mean_products,
    normalized,
    null_space,
    orthogonal,
    plus,
    reciprocals,
    shifted,
    stretched,
    tidy,
    times,
    trace,
    transposed,
)
from .polynomial import Polynomial, characteristic, factorize
from .question import Question
from .rotations import Spectrum, spectrum
from .surd import Number, is_exact, square_root

DEFAULT_SHARE = Fraction(4, 5)
BY_HAND = 3  # up to this many columns, the working is shown in full


class Derivation:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.data: Entries = () if question.from_covariance else question.given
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
        return tuple(sum(column, Fraction(0)) / self.n for column in transposed(self.data))

    @cached_property
    def centered(self) -> Entries:
        return plus(self.data, [-m for m in self.mean])

    @cached_property
    def raw_covariance(self) -> Entries:
        """Before any standardizing."""
        if not self.data:
            return tuple(map(tuple, self.question.given))
        return mean_products(self.centered, self.divisor)

    @cached_property
    def scale(self) -> Numbers:
        """What each column is divided by: its standard deviation, or 1."""
        if not self.question.standardize:
            return (Fraction(1),) * self.p
        return tuple(square_root(variance or 1) for variance in diagonal(self.raw_covariance))

    @cached_property
    def Z(self) -> Entries:
        return stretched(self.centered, reciprocals(self.scale))

    @cached_property
    def covariance(self) -> Entries:
        per = reciprocals(self.scale)
        return stretched(transposed(stretched(self.raw_covariance, per)), per)

    # From the covariance to the axes.

    @cached_property
    def similar(self) -> Entries:
        """A matrix with the eigenvalues of C, and without the square roots of standardizing.

        With R for the raw covariance and S for the scales, C is S⁻¹RS⁻¹. This is S⁻²R,
        whose eigenvectors w give ours as Sw.
        """
        return transposed(stretched(self.raw_covariance, [1 / (s * s) for s in self.scale]))

    @cached_property
    def polynomial(self) -> Numbers:
        return characteristic(self.similar)

    @cached_property
    def determinant(self) -> Numbers:
        """The coefficients of det(C − λI), which for an odd p start with −1."""
        return [c * (-1) ** self.p for c in self.polynomial]

    @cached_property
    def factored(self) -> tuple[Sequence[Polynomial], Sequence[Number]]:
        if not self.question.is_rounded and all(isinstance(c, Fraction) for c in self.polynomial):
            return factorize(tuple(self.polynomial))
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
    def eigenvectors(self) -> Entries:
        vectors: list[Numbers] = []
        while (i := len(vectors)) < self.p:
            value = self.eigenvalues[i]
            basis = null_space(shifted(self.similar, value)) if is_exact(value) else []
            if basis:  # a repeated eigenvalue brings as many vectors as it has copies
                basis = orthogonal(basis, [s * s for s in self.scale])
                vectors += map(tidy, stretched(basis, self.scale))
            else:
                v = self.jacobi.vectors[i]
                vectors.append(tidy(v) if self.p <= BY_HAND else v)
        return tuple(vectors)

    @cached_property
    def components(self) -> Entries:
        return tuple(map(normalized, self.eigenvectors))

    @cached_property
    def diagonalized(self) -> Entries:
        return times(times(self.components, self.covariance), transposed(self.components))

    # What the axes hold.

    @cached_property
    def variances(self) -> Numbers:
        """The eigenvalues, with 0 for any that the rounding of a given matrix has made negative."""
        if not self.question.is_rounded:
            return self.eigenvalues
        return tuple(value if value > 0 else Fraction(0) for value in self.eigenvalues)

    @cached_property
    def total(self) -> Any:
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
    def correlations(self) -> Entries:
        """Of each component, as a row, with each column."""
        per = reciprocals(list(map(square_root, diagonal(self.covariance))))
        return stretched(transposed(stretched(transposed(self.components), self.spreads)), per)

    # There and back.

    @cached_property
    def kept(self) -> Entries:
        return self.components[: self.k]

    @cached_property
    def scores(self) -> Entries:
        return times(self.Z, transposed(self.kept))

    @cached_property
    def whitened(self) -> Entries:
        return stretched(self.scores, reciprocals(self.spreads))

    @cached_property
    def whitening(self) -> Entries:
        """The rows that give whitened scores at once."""
        return transposed(stretched(transposed(self.kept), reciprocals(self.spreads)))

    @cached_property
    def projected(self) -> Entries:
        """Y W: the rows of Z, less what lay along the other components."""
        return times(self.scores, self.kept)

    @cached_property
    def reconstruction(self) -> Entries:
        back = plus(stretched(self.projected, self.scale), self.mean)
        whole = tuple(map(tuple, self.data))
        # If nothing is lost it is exact, even where P is not.
        return whole if back == whole else back

    @cached_property
    def residual(self) -> Entries:
        if not self.lost:
            return ((Fraction(0),) * self.p,) * len(self.Z)
        return tuple(tuple(z - y for z, y in zip(*rows)) for rows in zip(self.Z, self.projected))

    @cached_property
    def squared_error(self) -> Any:
        return sum((inner(e, e) for e in self.residual), Fraction(0))

    @cached_property
    def lost(self) -> Any:
        return sum(self.variances[self.k :], Fraction(0))

    @cached_property
    def new(self) -> Derivation | None:
        """The same steps for the new point, with the mean, scales and axes of the data."""
        if self.question.point is None:
            return None
        learned = {name: getattr(self, name) for name in ("mean", "scale", "kept", "spreads")}
        return self.but(data=(self.question.point,), **learned)

    @cached_property
    def other_divisor(self) -> int:
        return self.n - (self.question.ddof == 0)

    @cached_property
    def other_eigenvalues(self) -> Numbers:
        if self.question.standardize or not self.data:
            return self.variances
        return tuple(value * self.divisor / self.other_divisor for value in self.eigenvalues)

    def but(self, **steps: Any) -> Derivation:
        """The derivation over again, with these steps given these values."""
        other = Derivation(self.question)
        vars(other).update(steps)
        return other
