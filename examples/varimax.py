"""Varimax: turn the kept components until each column belongs mostly to one of them.

The turned axes span the same space, but are easier to name. They are no longer in order of
variance. Run it as `python -m examples.varimax`.
"""

from itertools import combinations
from math import atan2, cos, hypot, sin

from purepca import PCA, Matrix, read_table


def varimax(loadings, sweeps=100, normalize=True):
    """The loadings, a row per component, turned so that their squares vary most (Kaiser, 1958).

    Kaiser's normalization, the default in R too, scales each column to length 1 for the turning.
    Otherwise the columns that the components describe best have the most say.
    """
    lengths = [hypot(*column) if normalize and any(column) else 1 for column in zip(*loadings)]
    L = list(Matrix(loadings) / lengths)
    for _ in range(sweeps):
        for i, j in combinations(range(len(L)), 2):  # two at a time, as Jacobi does
            u, v = L[i] * L[i] - L[j] * L[j], 2 * L[i] * L[j]
            u, v = u - sum(u) / len(u), v - sum(v) / len(v)
            angle = atan2(2 * u @ v, u @ u - v @ v) / 4
            c, s = cos(angle), sin(angle)
            L[i], L[j] = c * L[i] + s * L[j], c * L[j] - s * L[i]
    return Matrix(L) * lengths


if __name__ == "__main__":
    wine = read_table("examples/wine.csv")
    model = PCA(3, standardize=True).fit(wine)
    loadings = (model.components_.T * [value**0.5 for value in model.explained_variance_]).T
    for row in varimax(loadings):
        print(", ".join(name for name, x in zip(wine.names, row) if abs(x) > 0.7))
