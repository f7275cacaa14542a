"""The command `fit`, and the questions that its options may raise about a table.

On a small file, loading code is most of the wait. So what only an option needs is imported there.
"""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import Any, TextIO

from ..model.estimator import Settings
from ..model.fit import cloud_of
from ..model.fit import fit as fit_cloud
from ..model.fitted import Fit
from ..model.forms import checked_columns
from ..model.routes import choose_routes
from ..report.misfits import EvenSample, misfit_note
from ..report.report import Report
from ..solvers.limits import MAX_CELLS, require_solvable
from ..table.cells import last_digit
from ..table.columns import Column
from ..table.covariances import covariance_in
from ..table.options import items
from ..table.reader import Batch, Samples, columns_of, matrix_of
from ..table.selection import Selection
from ..table.sheet import Sheet
from .arguments import as_one_list
from .output import (
    STANDARD_OUTPUT,
    destinations,
    is_closed_pipe,
    note,
    progress_line,
    read_with_progress,
    require_distinct,
)

# A table is streamed, as by `partial_fit`, once it is both large and tall. Otherwise its factor
# would be little smaller than the table itself, and `fit` has quicker routes.
LARGE, TALL = 200_000, 30
# Each compression of the factor costs as much as 2p more rows, so rows are added many at a time.
PIECE = 10  # rows for each column
LEAST_CELLS, MOST_CELLS = 50_000, 2_000_000  # in a piece

NEED_ROWS = ("scores", "save", "whiten", "distances", "supplementary", "color", "label")
MOST_CLASSES = 30


def fit(options: Namespace) -> None:
    asked = {"scores": options.scores, "save": options.save, "report": options.report}
    paths = {name: path for name, path in asked.items() if path}
    piped = any(path in STANDARD_OUTPUT for path in paths.values())
    prints = options.json or not piped
    require_distinct([options.file], [*paths.values(), "-"] if prints else [*paths.values()])
    require_compatible(options)
    wanted = Settings(
        options.k, whiten=options.whiten, standardize=options.standardize, ddof=options.ddof
    )
    settings = Settings.of(wanted)  # which checks them

    closed_pipe = None
    # The files are drafts until this block ends, and are put in place only if all went well.
    with destinations(paths) as outputs:
        with (
            progress_line(not (piped and sys.stdout.isatty())) as progress,
            read_with_progress(options, progress) as sheet,
        ):
            if options.covariance:
                selection = Selection(sheet)
                report = of_a_covariance(selection, settings, options)
            else:
                selection, label, color = roles_of_columns(sheet, options)
                samples = Samples(selection, progress)
                report = of_samples(samples, settings, options, label, color, outputs.get("scores"))
            if "save" in outputs:
                from ..model.saved import dumps

                outputs["save"].write(dumps(settings, report.fit))
            if "report" in outputs:
                outputs["report"].write(report.html() + "\n")
        for output in outputs.values():
            output.flush()  # if the disk is full, fail before any old file is replaced
        if options.json or piped:
            note(*report.notes, *filter(None, [report.misfits]))
        try:
            if prints:
                print(as_json(report, selection) if options.json else report, flush=True)
        except OSError as error:
            if not is_closed_pipe(error):
                raise
            closed_pipe = error  # as after `| head`: nothing went wrong with the files
    if closed_pipe:
        raise closed_pipe


def of_a_covariance(selection: Selection, settings: Settings, options: Namespace) -> Report:
    from ..model.given import fit_covariance

    require_solvable(len(selection.used))  # before its cells are all held in memory
    values, texts, on_reading = covariance_in(selection)
    units = [list(map(last_digit, row)) for row in texts]
    fit, notes = fit_covariance(matrix_of(list(zip(*values))), units, selection.names, settings)
    return Report(fit, notes=[*on_reading, *notes], axes=axes(options, len(fit.variances)))


def of_samples(
    samples: Samples,
    settings: Settings,
    options: Namespace,
    label: Column | None,
    color: Column | None,
    scores: TextIO | None,
) -> Report:
    """Fit, and then go through the rows again if anything needs their scores."""
    selection = samples.selection
    some_rows = EvenSample(samples.n_complete, len(selection.used))
    fit = learn(samples, settings, some_rows)
    plotted = axes(options, len(fit.variances))
    lists_rows = options.distances and not scores
    picker, sums = None, {}
    if scores or options.report or lists_rows or selection.supplementary:
        from ..report.gathering import Picker, Supplementary
        from .scoring import go_through

        picker = Picker(fit, fit.n, plotted) if options.report or lists_rows else None
        sums = {c: Supplementary(c.name, len(fit.variances)) for c in selection.supplementary}
        go_through(
            samples,
            fit,
            output=scores,
            whiten=options.whiten,
            distances=options.distances,
            picker=picker,
            label=label,
            color=color,
            supplementary=sums,
        )
    found = {column.name: each.correlations() for column, each in sums.items()}
    color_name = color.name if color else ""
    report = Report(
        fit, options.whiten, picker, selection.names, samples.notes, color_name, plotted, found
    )
    report.lists_rows = lists_rows
    report.ranges = [samples.profiles[column][:2] for column in selection.used]
    # In a transposed file with no names, --exclude x1 would leave out a sample.
    if not options.columns and (fit.names or not options.transpose):
        report.misfits = misfit_note(selection.names, some_rows, fit, options.reading)
    return report


def learn(samples: Samples, settings: Settings, some_rows: EvenSample) -> Fit:
    n, p = samples.n_complete, len(samples.selection.used)
    routes = choose_routes(n, p, settings)  # first, so that a refusal is quick
    names = samples.selection.names if samples.selection.sheet.header else None
    if n * p <= LARGE or (n <= TALL * p and n * p <= MAX_CELLS):
        some_rows.add(columns := columns_of(list(samples.batches("reading"))))
        samples.progress("solving")
        return fit_cloud(cloud_of(checked_columns(columns, names)), settings, routes)
    from ..model.streaming import fit_factor, merged

    cloud = None
    for columns in pieces(samples, min(max(PIECE * p * p, LEAST_CELLS), MOST_CELLS) / p):
        some_rows.add(columns)
        cloud = merged(cloud, cloud_of(checked_columns(columns, names)))
    assert cloud
    samples.progress("solving")
    return fit_factor(cloud, settings)


def pieces(samples: Samples, rows: float) -> Iterator[list[Sequence[Any]]]:
    """The columns, at least this many rows at a time, and then the rest."""
    waiting: list[Batch] = []
    for batch in samples.batches("fitting"):
        if batch.columns[0]:
            waiting.append(batch)
        if sum(len(each.columns[0]) for each in waiting) >= rows:
            yield columns_of(waiting)
            waiting = []
    if waiting:
        yield columns_of(waiting)


def axes(options: Namespace, k: int) -> tuple[int, int]:
    if options.axes and max(options.axes) > k:
        raise ValueError(
            f"--axes can go up to the {k} components kept, got {max(options.axes)}: see -k"
        )
    first, second = options.axes or (1, 2)
    return first - 1, second - 1


def as_json(report: Report, selection: Selection) -> str:
    from ..model.saved import line_per_field

    fit = report.fit
    components = range(len(fit.variances))
    of_rows = {
        "n_samples": fit.n,
        "rows_dropped": selection.sheet.n_rows - fit.n,
        "ddof": fit.ddof,
        "mean": fit.mean,
        "singular_values": fit.singular_values,
    }
    fields = {
        "columns": selection.names,
        "columns_not_used": [column.name for column in selection.labels],
        **(of_rows if fit.n else dict.fromkeys(of_rows)),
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
    return line_per_field(fields)


def require_compatible(options: Namespace) -> None:
    for name in NEED_ROWS:
        if options.covariance and getattr(options, name):
            raise ValueError(f"--{name} needs samples, and with --covariance the table has none")
    for name in "color", "axes":
        if getattr(options, name) and not options.report:
            raise ValueError(f"--{name} is for the plots of a report, so it needs --report")


def roles_of_columns(
    sheet: Sheet, options: Namespace
) -> tuple[Selection, Column | None, Column | None]:
    """The columns that are used, the one that names the rows, and the one that colors them."""
    [label] = sheet.find([options.label], "--label")[:1] if options.label else [None]
    [color] = sheet.find([options.color], "--color")[:1] if options.color else [None]
    supplementary = sheet.find(items(as_one_list(options.supplementary)), "--supplementary")
    needs_labels = bool(options.scores or supplementary or color)
    selection = Selection(
        sheet, label=label, supplementary=supplementary, needs_labels=needs_labels
    )
    if (
        color
        and color in selection.used
        and not options.columns
        and is_class_code(selection, color)
    ):
        raise ValueError(
            f"{color.name!r} looks like a class code. Inside the PCA it would itself part the "
            f"colors: pass {sheet.options.say('exclude', color.name)}, or name it in --columns "
            "to keep it in"
        )
    return selection, label or selection.row_names(), color


def is_class_code(selection: Selection, column: Column) -> bool:
    codes: set[float] = set()
    for _, values in selection.known([column]):
        codes.update(values)
        if len(codes) > MOST_CLASSES:
            return False
    return len(codes) < selection.sheet.n_rows and not any(code % 1 for code in codes)
