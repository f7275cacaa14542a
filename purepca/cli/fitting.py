"""The command `fit`, and the questions that its options may raise about a table."""

from __future__ import annotations

import sys
from argparse import Namespace
from contextlib import ExitStack
from math import isnan
from typing import NamedTuple, TextIO

from ..linalg.matrix import Matrix
from ..model import saved
from ..model.estimator import Settings
from ..model.fit import cloud_of
from ..model.fit import fit as fit_cloud
from ..model.fitted import Fit
from ..model.given import fit_covariance
from ..model.pca import PCA
from ..model.routes import choose_routes
from ..model.streaming import fit_factor, joined
from ..report.facts import Picker, Supplementary
from ..report.report import Report
from ..solvers.limits import MAX_CELLS
from ..table.columns import Column
from ..table.options import items
from ..table.reader import Reader, looks_like_a_covariance, matrix_of, square_part
from ..table.strays import require_numbers, require_numeric
from .output import (
    STANDARD_OUTPUT,
    destination,
    is_closed_pipe,
    note,
    progress_line,
    require_distinct,
    source,
)
from .scoring import go_through

# A table is streamed, as by `partial_fit`, once it is both large and tall. Otherwise its factor
# would be little smaller than the table itself, and `fit` has quicker routes.
LARGE, TALL = 200_000, 30
# Each compression of the factor costs as much as 2p more rows, so rows are added many at a time.
PIECE, MOST_IN_A_PIECE = 10, 2_000_000  # rows for each column, and cells

NEED_ROWS = ("scores", "save", "whiten", "distances", "supplementary", "color", "label")
MOST_CLASSES = 30


def fit(options: Namespace) -> None:
    paths = {name: path for name in ("scores", "save", "report") if (path := vars(options)[name])}
    piped = any(path in STANDARD_OUTPUT for path in paths.values())
    prints = options.json or not piped
    require_distinct([options.file], [*paths.values(), "-"] if prints else [*paths.values()])
    require_compatible(options)
    model = PCA(
        options.k, whiten=options.whiten, standardize=options.standardize, ddof=options.ddof
    )
    settings = Settings.of(model)

    # The files are drafts until this block ends, and are put in place only if all went well.
    with ExitStack() as stack:
        outputs = {name: stack.enter_context(destination(path)) for name, path in paths.items()}
        with progress_line(not (piped and sys.stdout.isatty())) as progress:
            reader = stack.enter_context(Reader(source(options.file), options.reading, progress))
            if options.covariance:
                result = fit_covariance(covariance_matrix(reader), reader.names, settings)
                report = Report(
                    result, notes=reader.notes, axes=axes(options, len(result.variances))
                )
            else:
                roles = roles_of_columns(reader, options)
                result = learn(reader, settings)
                report = describe(result, reader, roles, options, outputs.get("scores"))
            if "save" in outputs:
                outputs["save"].write(saved.dumps(settings, report.fit))
            if "report" in outputs:
                outputs["report"].write(report.html() + "\n")
        for output in outputs.values():
            output.flush()  # if the disk is full, fail before any old file is replaced
        if options.json or piped:
            note(*reader.notes)
        try:
            if prints:
                print(as_json(report, reader) if options.json else report, flush=True)
        except OSError as error:
            if is_closed_pipe(error):  # as after `| head`: nothing went wrong with the files
                stack.close()
            raise


def learn(reader: Reader, settings: Settings) -> Fit:
    n, p = reader.n_complete, len(reader.names)
    routes = choose_routes(n, p, settings)  # first, so that a refusal is quick
    names = reader.names if reader.sheet.header else None
    if n * p <= LARGE or (n <= TALL * p and n * p <= MAX_CELLS):
        X = matrix_of(reader.all_columns())
        reader.progress("solving")
        return fit_cloud(cloud_of(X, names), settings, routes)
    cloud = None
    for columns in reader.pieces("fitting", min(PIECE * p, MOST_IN_A_PIECE / p)):
        if columns[0]:
            cloud = joined(cloud, cloud_of(matrix_of(columns), names))
    assert cloud
    reader.progress("solving")
    return fit_factor(cloud, settings)


def describe(
    fit: Fit, reader: Reader, roles: Roles, options: Namespace, scores: TextIO | None
) -> Report:
    """Go through the rows again, if anything needs their scores."""
    plotted = axes(options, len(fit.variances))
    lists_rows = options.distances and not scores
    picker = Picker(fit, reader.n_complete, plotted) if options.report or lists_rows else None
    sums = {
        column: Supplementary(column.name, len(fit.variances)) for column in roles.supplementary
    }
    if scores or picker or sums:
        go_through(
            reader,
            fit,
            output=scores,
            whiten=options.whiten,
            distances=options.distances,
            picker=picker,
            label=roles.label,
            color=roles.color,
            supplementary=sums,
        )
    found = {column.name: each.correlations() for column, each in sums.items()}
    color_name = roles.color.name if roles.color else ""
    report = Report(
        fit, options.whiten, picker, reader.names, reader.notes, color_name, plotted, found
    )
    report.lists_rows = lists_rows
    return report


def axes(options: Namespace, k: int) -> tuple[int, int]:
    if options.axes and max(options.axes) > k:
        raise ValueError(
            f"--axes can go up to the {k} components kept, got {max(options.axes)}: see -k"
        )
    first, second = options.axes or (1, 2)
    return first - 1, second - 1


def as_json(report: Report, reader: Reader) -> str:
    fit = report.fit
    components = range(len(fit.variances))
    of_samples = {
        "n_samples": fit.n,
        "rows_dropped": reader.n_rows - reader.n_complete,
        "ddof": fit.ddof,
        "mean": fit.mean,
        "singular_values": fit.singular_values,
    }
    fields = {
        "columns": reader.names,
        "columns_not_used": [column.name for column in reader.sheet.labels],
        **(of_samples if fit.n else dict.fromkeys(of_samples)),
        "standardize": fit.standardized,
        "whiten": report.whitened,
        "solver": fit.solver,
        "scale": fit.scale,
        "explained_variance": fit.variances,
        "explained_variance_ratio": fit.shares,
        "noise_variance": fit.noise_variance,
        "components": fit.components.rows,
        "correlations": list(map(report.correlations, components)),
        "contributions": list(map(report.contributions, components)),
        "supplementary": report.supplementary,
    }
    return saved.line_per_field(fields)


class Roles(NamedTuple):
    label: Column | None
    color: Column | None
    supplementary: list[Column]


def require_compatible(options: Namespace) -> None:
    for name in NEED_ROWS if options.covariance else ():
        if getattr(options, name):
            raise ValueError(f"--{name} needs samples, and with --covariance the table has none")
    for name in "color", "axes":
        if getattr(options, name) and not options.report:
            raise ValueError(f"--{name} is for the plots of a report, so it needs --report")


def roles_of_columns(reader: Reader, options: Namespace) -> Roles:
    """Settle the columns, the doubts and the gaps of a table of samples."""
    sheet = reader.sheet
    [label] = sheet.find([options.label], "--label")[:1] if options.label else [None]
    [color] = sheet.find([options.color], "--color")[:1] if options.color else [None]
    supplementary = sheet.find(items(",".join(options.supplementary or ())), "--supplementary")
    aside = dict.fromkeys(supplementary, "supplementary")
    reader.settle(
        aside={label: "the label", **aside} if label else aside,
        needs_labels=bool(options.scores or supplementary or color),
    )
    require_numeric(sheet, supplementary, "supplementary")
    require_numbers(sheet, supplementary)
    if options.covariance is None and looks_like_a_covariance(reader):
        raise ValueError(
            "the table is square and symmetric, with the same names on both sides: pass "
            "--covariance if it is a covariance or correlation matrix, or --no-covariance if its "
            "rows are samples"
        )
    reader.ask(also=supplementary)
    if color in sheet.used and not options.columns and is_class_code(reader, color):
        raise ValueError(
            f"{color.name!r} looks like a class code. Inside the PCA it would itself part the "
            f"colors: pass {reader.options.say('exclude', color.name)}, or name it in --columns "
            "to keep it in"
        )
    reader.settle_missing()
    return Roles(label or sheet.row_names(), color, supplementary)


def is_class_code(reader: Reader, column: Column) -> bool:
    codes: set[float] = set()
    for _, values in reader.sheet.known([column]):
        codes.update(values)
        if len(codes) > MOST_CLASSES:
            return False
    return len(codes) < reader.n_rows and not any(code % 1 for code in codes)


def covariance_matrix(reader: Reader) -> Matrix[float]:
    reader.settle()
    columns, names = square_part(reader), reader.names
    if len(columns[0]) != len(columns):
        raise ValueError(
            f"a covariance matrix must be square, got {len(columns[0])} x {len(columns)}"
        )
    for name, column in zip(names, columns):
        if any(map(isnan, column)):
            raise ValueError(
                f"a covariance matrix must have both its halves, got a gap in {name!r}"
            )
    return matrix_of(columns)
