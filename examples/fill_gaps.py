"""Fill missing cells from the other columns. Run it as `python -m examples.fill_gaps`.

A column's mean ignores what the rest of the row says, and so shrinks the first component. Start
with the means, fit a PCA, put its reconstruction into the gaps, and repeat.
"""

from random import Random

from purepca import PCA, read_table


def fill_gaps(rows, k, rounds=50):
    """The rows, with each None replaced. Keep k small, or the gaps come to fit the noise."""
    known = [[x for x in column if x is not None] for column in zip(*rows)]
    guesses = [[sum(column) / len(column) for column in known]] * len(rows)
    for _ in range(rounds + 1):
        X = [[g if x is None else x for x, g in zip(*pair)] for pair in zip(rows, guesses)]
        model = PCA(k).fit(X)
        guesses = model.inverse_transform(model.transform(X))
    return X


if __name__ == "__main__":
    whole, random = read_table("examples/iris.csv").X, Random(1).random
    gappy = [[None if random() < 0.15 else x for x in row] for row in whole]
    tables = {"whole": whole, "means": fill_gaps(gappy, 1, rounds=0), "PCA": fill_gaps(gappy, 1)}
    for name, X in tables.items():
        print(f"{name}: first variance {PCA(1).fit(X).explained_variance_[0]:.2f}")
