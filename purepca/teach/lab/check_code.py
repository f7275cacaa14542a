"""`check_code`, and what it tells a learner about a whole PCA of their own."""

from collections.abc import Iterator, Sequence
from math import inf

from ...linalg.matrix import Matrix
from ...render.document import Block, Command, Heading, Prose, Tabular
from .calling import Code, seems_misread, ways_to_call, wrapper
from .diagnosis import INEXACT, U_OF_SVD, UNEXPLAINED, Finding, Method, Right, has_free_signs
from .results import NEARLY_RIGHT, Convert
from .review import Review, advice, exception, for_arrays, how_near, own_frames, shown
from .slips import RAISES, SLIPS
from .trial import CHANGED_X, DISAGREES, Submission, Trial, new_rows

# Each table, with its k. They hide no bug: the means are far from 0, P is far from symmetric,
# and NumPy's `eig` gives the eigenvalues out of order, whether or not the columns are standardized.
TABLES = {
    "11 31 23; 14 25 24; 6 32 21; 9 32 12": 2,
    "-18 15.5 42 -2; -23.5 21.5 41.5 -14.5; -21 13.5 38.5 -14; -23 13.5 38.5 -11; "
    "-14.5 17 39 -7; -17 11 42 -7": 2,
    "28 17 44 21 40; 29 13 50 21 43; 29 13 55 21 40; 28 17 50 19 42; 28 18 53 23 39; "
    "31 19 54 22 39; 30 17 47 19 44; 37 6 47 14 33": 3,
}
OTHER_WAY = {"rows": "columns", "columns": "rows"}


def check_code(code: Code, *, convert: Convert = list, samples: str = "rows") -> Review:
    """Run a function `code(X, k)`, or a class `code(k)`, on small tables, and say what is wrong.

    X is a list of rows, which goes through `convert` first. With `samples="columns"`, it has a
    column for each sample.

    >>> from purepca import covariance, jacobi, project
    >>> check_code(lambda X, k: project(X, jacobi(covariance(X))[1][:k])).slips
    ('not-centered',)
    """
    for given in code, convert:
        if not callable(given):
            raise TypeError(f"check_code takes a function or a class, got {given!r}")
    if samples not in ("rows", "columns"):
        raise ValueError(f'samples must be "rows" or "columns", got {samples!r}')

    submission = Submission(code, convert, samples)
    trials = list(trials_of(submission))
    if all(map(is_right, trials)):
        return Review(True, [], list(when_right(trials)))

    faults = faults_in(trials)
    slips = [name for name in (RAISES, *SLIPS) if name in faults]
    turned = submission._replace(samples=OTHER_WAY[samples])
    if all(map(is_right, trials_of(turned))):
        return Review(False, slips, list(when_turned(turned)))
    return Review(False, slips, list(when_not_right(submission, trials, slips)))


def tables() -> Iterator[tuple[Matrix[float], int]]:
    for text, k in TABLES.items():
        yield Matrix(map(float, row.split()) for row in text.split(";")), k


def trials_of(submission: Submission) -> Iterator[Trial]:
    """The smallest table comes first."""
    for X, k in tables():
        for call in ways_to_call(submission.code):
            yield Trial(submission, call, X, k)


def is_right(trial: Trial) -> bool:
    return trial.is_checked() and not faults_in([trial])


def faults_in(trials: Sequence[Trial]) -> set[str]:
    faults = {RAISES for trial in trials if trial.error}
    for trial in trials:
        for finding in trial.findings.values():
            faults |= finding.faults
    return faults


def when_right(trials: Sequence[Trial]) -> Iterator[Block]:
    yield Heading("Right on every table", 1)
    yield from overview(trials)
    yield Prose(" ".join(choices(trials)), "Choices")


def when_turned(turned: Submission) -> Iterator[Block]:
    """For code that is right on every table, once the tables are transposed."""
    yield Heading(f"Your PCA takes its samples as {turned.samples}", 1)
    yield Prose(
        f"It was given samples as {OTHER_WAY[turned.samples]}. With the tables transposed, it is "
        f'right on every one. If you meant it that way, pass samples="{turned.samples}" to '
        "check_code. If not, put X = X.T at its top."
    )


def when_not_right(
    submission: Submission, trials: Sequence[Trial], slips: Sequence[str]
) -> Iterator[Block]:
    faults = faults_in(trials)
    yield Heading(f"Your PCA {title(trials)}", 1)
    errors = [(trial, trial.error) for trial in trials if trial.error]
    if errors:
        yield from when_it_raises(submission, *errors[0])
    else:
        yield from overview(trials)
    if not faults:
        yield from when_no_pca_came(submission, trials[0])

    untold = list(slips) or [DISAGREES, UNEXPLAINED, INEXACT]  # a slip spoils other results too
    for trial in trials:
        for name, finding in trial.findings.items():
            if new := [fault for fault in untold if fault in finding.faults]:
                untold = [fault for fault in untold if fault not in new]
                for fault in new:
                    yield from about(fault, trial, name)
                yield from evidence(submission, trial, name)


def title(trials: Sequence[Trial]) -> str:
    faults = faults_in(trials)
    if faults - {INEXACT} == {RAISES} or not faults:
        return "could not be checked"
    if faults == {INEXACT}:
        return "is nearly right"
    is_close_somewhere = any(faults_in([trial]) == {INEXACT} for trial in trials)
    if faults == {INEXACT, UNEXPLAINED} and is_close_somewhere:
        return "is nearly right on some tables, but not on all"
    return "has a bug"


def overview(trials: Sequence[Trial]) -> Iterator[Block]:
    """Each result, with the worst that was found in it on any table."""
    worst: dict[str, Finding] = {}
    for trial in trials:
        for name, finding in trial.findings.items():
            worst[name] = max(worst.get(name, finding), finding, key=severity)
    if worst:
        rows = [[name, verdict(finding)] for name, finding in worst.items()]
        yield Tabular(["What came", "Verdict"], rows, "ll")
    if not all(finding.kind for finding in worst.values()):
        yield Prose(
            "Only scores (n × k), components (k × p), variances, the mean and a reconstruction "
            "(n × p) are checked, as rows or as columns, alone or in a tuple or a dict. X, Z and C "
            "are not."
        )


def severity(finding: Finding) -> tuple[bool, bool, bool]:
    return bool(finding.faults - {INEXACT}), bool(finding.faults), not finding.kind


def verdict(finding: Finding) -> str:
    if not finding.kind:
        return "not checked"
    if not finding.faults:
        return f"right {finding.kind}"
    if finding.faults == {INEXACT}:
        return f"nearly right {finding.kind}"
    if finding.faults <= {DISAGREES, "opposite-signs"}:
        return f"{finding.kind}, at odds with the rest"
    return "changed" if finding.faults == {"changes-input"} else f"wrong {finding.kind}"


def choices(trials: Sequence[Trial]) -> Iterator[str]:
    """Where the code differs from other right PCAs."""
    findings = [finding for trial in trials for finding in trial.findings.values()]
    ddof = trials[0].method.ddof
    if ddof is None:
        yield "The columns are left in their own units."
    else:
        yield f"The columns are standardized, dividing by {'n − 1' if ddof else 'n'}."
    if any(i < 0 for finding in findings for i in finding.used):
        yield "Some signs are opposite to purepca's, which is just as right."
    if any(finding.kind == "eigenvalues of ZᵀZ" for finding in findings):
        yield "The eigenvalues are those of ZᵀZ. Divide them by n − 1 to get the variances."
    if not trials[0].takes_k:
        yield "It was given no k, so it may keep any number of components."


def when_it_raises(submission: Submission, trial: Trial, error: BaseException) -> Iterator[Block]:
    yield from exception(error)
    if own_frames(error) and not seems_misread(submission.code):
        if submission.convert is list:
            yield from for_arrays(error)
        yield from table_of(submission, trial)
    else:
        yield Prose(
            "A function is called as f(X, k) or f(X). A class is called as MyPCA(k), and then with "
            "fit(X) or fit_transform(X). Yours is called in another way, so check a wrapper like "
            "this one, with any missing argument filled in:"
        )
        yield Command(wrapper(submission.code), "python")


def when_no_pca_came(submission: Submission, trial: Trial) -> Iterator[Block]:
    yield Prose(
        "To be right, a PCA must give its scores, its components or a reconstruction. To mark a "
        "single step, use check_steps(covariance=my_covariance) or its like."
    )
    if isinstance(submission.code, type):
        yield Prose(
            "Of a class, only transform, fit_transform, inverse_transform, components_ and "
            "components are read. If yours has its results elsewhere, check a wrapper like this "
            "one, and make it return just the results:"
        )
        yield Command(wrapper(submission.code), "python")
    elif not any(trial.came.values()):
        yield Prose("If your function returns an object, check a wrapper that takes them from it:")
        yield Command("check_code(lambda X, k: my_pca(X, k).scores)", "python")


def about(fault: str, trial: Trial, name: str) -> Iterator[Block]:
    if fault in SLIPS:
        yield from advice(SLIPS[fault])
    elif fault == DISAGREES:
        yield Heading("The results do not agree")
        yield Prose(
            f"By itself {name} would be right, but it comes from another PCA than the rest. "
            "Standardize, or whiten, in the same way for all of them."
        )
    else:
        came = trial.came[name]
        if came:
            yield from how_near(min(right.gap_of(came) for right in right_ones(trial, name)))
        else:
            yield from how_near(inf)
        if fault == UNEXPLAINED:
            yield Prose(
                "Too few rounds of an iteration can do that too. To find the step that goes wrong, "
                "give each of your functions to check_steps, or compare your values with those of "
                "explain(X)."
            )


def evidence(submission: Submission, trial: Trial, name: str) -> Iterator[Block]:
    """The table, what came, and what the learner's own choices should have given."""
    yield from table_of(submission, trial)
    came = trial.came[name]
    if trial.findings[name].kind == "new scores":
        yield from shown("The new rows", submission.laid_out(new_rows(trial.method.X)))
    if came:
        yield from shown(f"What came, as {name}", came)
    for kind, A in right_ones(trial, name):
        if kind.endswith(("scores", U_OF_SVD)):
            A = submission.laid_out(A.T)
        if came and came.shape == A.T.shape != A.shape:
            A = A.T
        signs = ", up to signs" if has_free_signs(kind) else ""
        yield from shown(f"The right {kind}{signs}", A)


def table_of(submission: Submission, trial: Trial) -> Iterator[Block]:
    start = f"With k = {trial.method.k}, the" if trial.takes_k else "The"
    yield from shown(f"{start} smallest table that shows it", submission.laid_out(trial.method.X))


def right_ones(trial: Trial, name: str) -> list[Right]:
    """The right result for each kind that this one may be."""
    finding, came = trial.findings[name], trial.came[name]
    if name == CHANGED_X:
        return []
    k = len(finding.used) if finding.used and not trial.takes_k else trial.method.k
    method = Method(trial.method.X, k, trial.method.ddof, centered=True)
    rights = list(method.right_results(method.k))
    if not finding.kind.endswith("scores"):
        rights += method.right_results(method.p)

    found = []
    for kind in finding.kind.split(" or "):
        if kind == "new scores":
            [old] = right_ones(trial, "transform(X)")
            found.append(Right(kind, new_rows(old.table.T).T))
        else:
            found.append(closest([right for right in rights if right.kind.startswith(kind)], came))
    return found


def closest(rights: Sequence[Right], came: Matrix[float] | None) -> Right:
    """The one that nearly came, or else the first: it has k components, and divides by n − 1."""
    if came is None:
        return rights[0]
    best = min(rights, key=lambda right: right.gap_of(came))
    return best if best.gap_of(came) <= NEARLY_RIGHT else rights[0]
