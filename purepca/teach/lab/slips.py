"""The slips that learners make in code: what each one is, and how to mend it."""

from typing import NamedTuple


class Slip(NamedTuple):
    name: str  # as it stands in a review's `slips`; empty for a mistake that has no name
    did: str  # this follows "You may have"
    mend: str


CHANGES_INPUT = Slip(
    "changes-input",
    "changed a table that belongs to the caller",
    "Build a new table, and leave the old one alone. An assignment such as A[i][j] = x or A -= B "
    "overwrites it. To work on a copy, take [list(row) for row in A], or A.copy() in NumPy. A "
    "list's own copy() is not enough, since the copy shares its rows.",
)
TRANSPOSED = Slip(
    "transposed",
    "taken the samples for the variables",
    "Each row is a sample, and each column is a variable. With lists, zip(*X) gives the columns. "
    "With NumPy, write X.mean(axis=0), and Z.T @ Z or np.cov(Z, rowvar=False).",
)
NOT_CENTERED = Slip(
    "not-centered",
    "used data that are not centered",
    "Subtract from each column its own mean, which is Z = X - X.mean(axis=0) in NumPy. From then "
    "on use Z, for both the covariance and the scores.",
)
NO_DIVISOR = Slip(
    "no-divisor",
    "stopped at the sum",
    "Divide by the number of rows n for a mean, and by n − 1 for a covariance.",
)
DIVISOR = Slip(
    "divisor",
    "divided by the wrong number",
    "Divide by n for a mean, and by (n - 1), in parentheses, for a covariance. Here n is the "
    "number of rows, and not the number of columns.",
)
ROWS_FOR_COLUMNS = Slip(
    "rows-for-columns",
    "mixed up the rows and the columns of the matrix of eigenvectors",
    "NumPy's eig and eigh give the eigenvectors as the columns of V, so take V[:, order].T, and "
    "not V[order]. Its svd gives them as rows, so take Vt[:k].",
)
WRONG_COMPONENT = Slip(
    "wrong-component",
    "taken an eigenvector with a smaller eigenvalue before one with a larger",
    "Sort the values and the vectors together, by the values, from the largest down. NumPy's eigh "
    "sorts smallest first, and its eig not at all, so take both in the order "
    "np.argsort(values)[::-1].",
)
WRONG_COUNT = Slip(
    "wrong-count",
    "kept more or fewer components than k asks for",
    "Keep the first k, with the slice [:k] or a loop over range(k), and use the k that is passed "
    "in.",
)
NOT_NORMALIZED = Slip(
    "not-normalized",
    "used a vector that does not have length 1",
    "Divide each vector v by its length, which is the square root of v·v. From an SVD, the scores "
    "are U * S, and not U alone.",
)
OPPOSITE_SIGNS = Slip(
    "opposite-signs",
    "flipped the sign of a component in one result, and not in another",
    "Either sign is right, but a component and its scores go together. If you flip one, flip both.",
)
DROPPED_MINUS = Slip(
    "dropped-minus",
    "changed the sign of single entries of an eigenvector",
    "You may flip a whole vector, but not a part of it, so take no abs of its entries. To test a "
    "vector, see whether Cv = λv.",
)
SQUARE_ROOT = Slip(
    "square-root",
    "given the square roots of the eigenvalues",
    "An eigenvalue is a variance, and not a standard deviation. Take no root of λ = v·Cv.",
)
DIAGONAL = Slip(
    "diagonal",
    "read the eigenvalues off the diagonal of C",
    "The diagonal holds them only once the axes have been turned, so read them from the turned "
    "matrix. For a unit eigenvector v, λ = v·Cv.",
)
NOT_VARIANCES = Slip(
    "not-variances",
    "given other numbers in place of the variances along the components",
    "The variance along a unit vector v is v·Cv. From the singular values S it is "
    "S ** 2 / (n - 1), and from the eigenvalues of ZᵀZ it is those over n − 1.",
)
NO_MEAN = Slip(
    "no-mean",
    "stopped in centered coordinates",
    "Add the mean to each row, as in Y @ P + mean. If you standardized, write Y @ P * std + mean.",
)
OWN_MEAN = Slip(
    "own-mean",
    "centered new rows on their own mean, and not on that of the rows in fit",
    "Keep self.mean in fit. In transform, subtract that, and fit nothing anew.",
)

RAISES = "raises"  # the slip of an exception, which is told in the exception's own words

SLIPS = {  # in the order in which to mend them
    slip.name: slip
    for slip in [
        CHANGES_INPUT,
        TRANSPOSED,
        NOT_CENTERED,
        NO_DIVISOR,
        DIVISOR,
        ROWS_FOR_COLUMNS,
        WRONG_COMPONENT,
        WRONG_COUNT,
        NOT_NORMALIZED,
        OPPOSITE_SIGNS,
        DROPPED_MINUS,
        SQUARE_ROOT,
        DIAGONAL,
        NOT_VARIANCES,
        NO_MEAN,
        OWN_MEAN,
    ]
}
