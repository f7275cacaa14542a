"""Redraw the pictures in the docs: `python -m docs.pictures.draw`."""

from contextlib import chdir
from math import cos, pi, radians, sin
from pathlib import Path
from runpy import run_module
from shutil import copytree
from tempfile import TemporaryDirectory

from docs.pictures import flat_cloud
from purepca import PCA, Matrix, Vector, explain, jacobi, normalize, read_table, summary
from purepca.render.svg import BLUE, GRAY, GREEN, INK, PALETTE, RED, Plot, around
from purepca.teach.lesson import figures

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "examples"
CIRCLE = [Vector([cos(i * pi / 30), sin(i * pi / 30)]) for i in range(61)]
PANEL = 260, 270  # for pictures that stand in a row, and one below another on a phone


def petals(iris):
    """Two columns that repeat each other, and the line that they nearly lie on."""
    points = list(zip(iris["petal_length"], iris["petal_width"]))
    labels = "petal length (cm)", "petal width (cm)"
    plot = Plot("The petals of 150 irises", labels, points, (440, 240), equal=True)
    model = PCA(1).fit(points)
    plot.line(*map(plot.at, model.inverse_transform([[-3], [3.5]])), RED, 2)
    figures.scatter(plot, points)
    return plot.svg()


def group_map(title, scores, labels, size):
    """Each row at its first two scores, with a color and a shape for each label."""
    groups = list(dict.fromkeys(labels))
    plot = Plot(title, ("PC1", "PC2"), scores, size, equal=True)
    for point, label in zip(scores, labels):
        group = groups.index(label)
        plot.dot(plot.at(point), PALETTE[group], 3, group, extra='fill-opacity="0.85"')
    plot.legend([(label, PALETTE[group], group) for group, label in enumerate(groups)])
    return plot.svg()


def panel(title, words, reach):
    """A small square of axes, with some words below it."""
    return Plot(title, (words, ""), [(-reach, -reach), (reach, reach)], PANEL, equal=True)


def shadow(lesson, angle):
    """The five points' shadows on one line, drawn as the lesson draws them."""
    view = figures.plane(lesson)
    words = f"{angle}°: variance {dict(view.turning)[angle]:.1f}".replace("-", "−")
    plot = panel("Shadows on a line", words, 2.3)
    ends = [plot.at(around((0, 0), distance, radians(angle))) for distance in (-2.55, 2.55)]
    plot.line(*ends, RED, 2)
    figures.shadows(plot, view.points, angle)
    return plot.svg()


def stages(points, spreads, P, captions, reach, draw):
    """Points as they are, then stretched along the axes, and then turned to lie along P."""
    stay = Matrix([[1, 0], [0, 1]])
    stretch = stay * spreads
    pictures = []
    for words, move in zip(captions, [stay, stretch, stretch @ P]):
        plot = panel(words, words, reach)
        for tip, color in zip(move, (RED, GREEN)):  # the rows are where the two unit axes go
            plot.arrow(plot.at((0, 0)), plot.at(tip), color)
        draw(plot, Matrix(points) @ move)
        pictures.append(plot.svg())
    return pictures


def circle_to_ellipse():
    """How a round cloud becomes one with the covariance [[5, 2], [2, 2]]."""
    variances, P = jacobi([[5, 2], [2, 2]])

    def outline(plot, points):
        plot.curve(list(map(plot.at, points)), BLUE)

    spreads = [variance**0.5 for variance in variances]
    return stages(CIRCLE, spreads, P, ["1. round", "2. stretched", "3. turned"], 2.4, outline)


def svd_in_stages(Z):
    """The rows of U, of U S, and of U S Vᵀ, which are the five points."""
    model = PCA().fit(Z)
    U = model.transform(Z) / model.singular_values_
    captions = ["the rows of U", "the rows of U S", "the rows of U S Vᵀ"]
    return stages(U, model.singular_values_, model.components_, captions, 2.9, figures.scatter)


def digit_pictures():
    """Chapter 5 draws its own, into the folder that it is run from."""
    with TemporaryDirectory() as folder, chdir(folder):
        copytree(EXAMPLES, "examples")
        run_module("examples.digits")
        return {path.name: path.read_text("utf-8").strip() for path in Path().glob("*.svg")}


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


def power_iteration():
    """A vector that is multiplied by [[5, 2], [2, 2]] again and again, and scaled to length 1."""
    C = Matrix([[5, 2], [2, 2]])
    first = jacobi(C)[1][0]
    plot = Plot("Power iteration", ("", ""), [(-0.5, -0.1), (1.5, 1.15)], (440, 310), equal=True)
    plot.curve([plot.at(u) for u in CIRCLE[:20]], GRAY)
    plot.line(plot.at((0, 0)), plot.at(first * 1.5), RED, 2, 'stroke-dasharray="4 3"')
    plot.text(Vector(plot.at(first * 1.42)) + (0, 24), "PC1", color=RED)
    v = Vector([-0.28, 0.96])
    for words in "start", "round 1", "round 2":
        plot.arrow(plot.at((0, 0)), plot.at(v), BLUE)
        plot.text(Vector(plot.at(v)) + (0, -8), words, "start" if v[0] > 0 else "middle", BLUE)
        [v] = normalize([C @ v])
    return plot.svg()


def deflation():
    """A cloud, and the same cloud with its part along the first component taken away."""
    variances, P = jacobi([[5, 2], [2, 2]])
    radii = [(2 * variance) ** 0.5 for variance in variances]  # a ring's variance is radius²/2
    cloud = Matrix(CIRCLE[:60:3]) * radii @ P
    flattened = cloud @ P[1:].T @ P[1:]
    pictures = []
    for words, points in ("variances 6 and 1", cloud), ("deflated: 0 and 1", flattened):
        plot = panel(words, words, 3.6)
        for v, color, name in zip(P, (RED, GREEN), ("PC1", "PC2")):
            plot.line(plot.at(v * -3.8), plot.at(v * 3.8), color, 1.5)
            plot.text(
                Vector(plot.at(v * -3.8)) + (14, 32 if color == RED else 14), name, color=color
            )
        figures.scatter(plot, points)
        pictures.append(plot.svg())
    return pictures


def numbered(name, pictures):
    return {f"{name}-{i}.svg": svg for i, svg in enumerate(pictures, 1)}


def pictures():
    lesson = explain().derivation
    iris, wine = read_table(EXAMPLES / "iris.csv"), read_table(EXAMPLES / "wine.csv")
    species, cultivars = iris.labels["species"], wine.labels["cultivar"]
    iris_scores = PCA(2).fit_transform(iris)
    wine_scores = PCA(2, standardize=True).fit_transform(wine)
    report = summary(PCA(3, standardize=True).fit(wine), wine, color=cultivars)
    return {
        "petals.svg": petals(iris),
        "reduction.svg": flat_cloud.reduction(),
        "two-shadows.svg": flat_cloud.two_shadows(),
        "iris-map.svg": group_map("A map of 150 irises", iris_scores, species, (440, 250)),
        "cloud.svg": figures.cloud(lesson),
        **numbered("shadow", [shadow(lesson, angle) for angle in (-45, 0, 45)]),
        "variance.svg": figures.variance_curve(figures.plane(lesson)).svg(),
        "stretching.svg": stretching(),
        "projection.svg": figures.projection(lesson),
        **numbered("ellipse", circle_to_ellipse()),
        "rotation.svg": one_rotation(),
        "wine-map.svg": group_map("A map of 178 wines", wine_scores, cultivars, (440, 370)),
        "wine-scree.svg": report.scree(),
        "wine-biplot.svg": report.biplot(),
        "wine-distances.svg": report.distances(),
        **digit_pictures(),
        **numbered("svd", svd_in_stages(figures.plane(lesson).points)),
        "power-iteration.svg": power_iteration(),
        **numbered("deflation", deflation()),
    }


if __name__ == "__main__":
    for name, svg in pictures().items():
        (HERE / name).write_text(svg + "\n", encoding="utf-8")
