"""True variances, found with no purepca code and no float: integers, then 120-digit decimals."""

from decimal import Decimal, localcontext
from fractions import Fraction


def exact_covariance(X, of_rows=False):
    """ZᵀZ / (n − 1); or ZZᵀ / (n − 1), which has the same eigenvalues but for zeros."""
    columns = [list(map(Fraction, column)) for column in zip(*X)]
    n, unit = len(X), max(x.denominator for column in columns for x in column)
    whole = [[int(x * unit) for x in column] for column in columns]
    Z = [[n * x - total for x in column] for column, total in zip(whole, map(sum, whole))]
    Z = list(zip(*Z)) if of_rows else Z
    bottom = (n * unit) ** 2 * (n - 1)
    return [[Fraction(sum(a * b for a, b in zip(u, v)), bottom) for v in Z] for u in Z]


def true_variances(X, count=None):
    """Bisect on x: by Sylvester's law, C − xI has as many positive pivots as eigenvalues over x."""
    with localcontext() as context:
        context.prec = 120
        smaller = exact_covariance(X, of_rows=len(X) < len(X[0]))
        C = [[Decimal(c.numerator) / c.denominator for c in row] for row in smaller]
        total, values = sum(row[i] for i, row in enumerate(C)), []
        for rank in range(count or min(len(X) - 1, len(C))):
            low, high = total * Decimal("1e-70"), total * Decimal("1.37")
            for _ in range(64):
                middle = (low * high).sqrt()
                low, high = (middle, high) if count_above(C, middle) > rank else (low, middle)
            values.append(float(low))
        return values


def count_above(C, x):
    A, count = [[*row[:i], row[i] - x] for i, row in enumerate(C)], 0
    while A:
        *top, pivot = A.pop()
        count += pivot > 0
        ratios = [t / pivot for t in top]
        A = [[a - r * t for a, t in zip(row, top)] for row, r in zip(A, ratios)]
    return count
