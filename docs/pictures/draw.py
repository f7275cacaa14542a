"""Redraw the pictures in the docs: `python -m docs.pictures.draw`."""

from math import cos, pi, sin
from pathlib import Path

from purepca import PCA, Matrix, Vector, explain, jacobi, read_table, summary
from purepca.render.svg import BLUE, GRAY, GREEN, INK, RED, Plot
from purepca.teach.lesson import figures

HERE = Path(__file__).resolve().parent
CIRCLE = [Vector([cos(i * pi / 30), sin(i * pi / 30)]) for i in range(61)]


def stretching():
    """Unit vectors, and what the five points' covariance makes of them."""
    C, r = Matrix([[1.2, 0.8], [0.8, 1.2]]), 0.5**0.5
    plot = Plot("What C does to vectors", ("", ""), [(-1.1, -1), (2, 1.6)], (480, 400), equal=True)
    plot.curve([plot.at(u) for u in CIRCLE], GRAY)
    for u, color, name, words in [
        ((1.0, 0.0), BLUE, "u", "Cu: turned"),
        ((r, r), RED, "v₁", "Cv₁ = 2v₁"),
        ((-r, r), GREEN, "v₂", "Cv₂ = 0.4v₂"),
    ]:
        plot.arrow(plot.at((0, 0)), plot.at(C @ u), color)
        plot.line(plot.at((0, 0)), plot.at(u), color, 1.5, 'stroke-dasharray="4 3"')
        plot.dot(plot.at(u), color, 4)
        plot.text(
            Vector(plot.at(u)) + (14 if u[0] > 0 else -14, 4 if color == RED else -8),
            name,
            color=color,
        )
        is_short = color == GREEN
        beside = (-6, 18) if is_short else (8, 0)
        plot.text(Vector(plot.at(C @ u)) + beside, words, "end" if is_short else "start", color)
    return plot.svg()


def one_rotation():
    """The shape of data with covariance [[5, 2], [2, 2]], and the axes that Jacobi turns to."""
    variances, P = jacobi([[5, 2], [2, 2]])
    plot = Plot(
        "One rotation", ("axis 1", "axis 2"), [(-3, -2), (3.4, 2.2)], (480, 360), equal=True
    )
    plot.curve([plot.at(u * [v**0.5 for v in variances] @ P) for u in CIRCLE], BLUE)
    for u, color, words in zip(P, (RED, GREEN), ("variance 6", "variance 1")):
        tip = u * (3.1 if color == RED else 2.1)
        plot.arrow(plot.at((0, 0)), plot.at(tip), color)
        plot.text(Vector(plot.at(tip)) + (0, -8), words, color=color)
    plot.curve(
        [plot.at((1.2 * cos(a / 20 * 0.4636), 1.2 * sin(a / 20 * 0.4636))) for a in range(21)], INK
    )
    plot.text(plot.at((1.28, 0.2)), "26.6°", "start")
    return plot.svg()


def pictures():
    lesson = explain().derivation
    wine = read_table(HERE.parents[1] / "examples" / "wine.csv")
    report = summary(PCA(3, standardize=True).fit(wine), wine, color=wine.labels["cultivar"])
    return {
        "cloud.svg": figures.cloud(lesson),
        "variance.svg": figures.variance_curve(figures.plane(lesson)).svg(),
        "stretching.svg": stretching(),
        "projection.svg": figures.projection(lesson),
        "rotation.svg": one_rotation(),
        "wine-scree.svg": report.scree(),
        "wine-biplot.svg": report.biplot(),
    }


if __name__ == "__main__":
    for name, svg in pictures().items():
        (HERE / name).write_text(svg + "\n", encoding="utf-8")
