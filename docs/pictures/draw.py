"""Redraw the pictures in the docs: `python -m docs.pictures.draw`."""

from pathlib import Path

from purepca import PCA, explain, summary
from purepca.lesson.plane import plane
from purepca.render.pages import lesson_figures

HERE = Path(__file__).resolve().parent


def pictures():
    lesson = explain().derivation
    lines = (HERE.parents[1] / "examples" / "iris.csv").read_text().splitlines()
    header, *rows = (line.split(",") for line in lines)
    X = [dict(zip(header, map(float, row[:4]))) for row in rows]
    model = PCA(standardize=True).fit(X)
    return {
        "cloud.svg": lesson_figures.cloud(lesson),
        "variance.svg": lesson_figures.variance_curve(plane(lesson)).svg(),
        "projection.svg": lesson_figures.projection(lesson),
        "iris.svg": summary(model, X, color=[row[4] for row in rows]).biplot(),
    }


if __name__ == "__main__":
    for name, svg in pictures().items():
        (HERE / name).write_text(svg + "\n", encoding="utf-8")
