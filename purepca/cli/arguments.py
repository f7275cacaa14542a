"""The commands and their options. docs/command-line.md is the reference."""

import os
import re
from argparse import (
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    HelpFormatter,
    Namespace,
)
from collections.abc import Sequence
from functools import partial

from .. import __version__
from ..table.options import Options

FILE_HELP = "a table, such as a CSV file; - for standard input"
FORMATS = ["text", "markdown", "latex", "html"]
SUFFIXES = {".md": "markdown", ".tex": "latex", ".html": "html", ".htm": "html"}


def parse(arguments: Sequence[str]) -> Namespace:
    words: list[str] = []
    for word in arguments:  # join these to their values, or -999 would be taken for an option
        if words and words[-1] in ("--data", "--na", "--point"):
            words[-1] += f"={word}"
        else:
            words.append(word)
    top = parser(words[0] if words and words[0] in COMMANDS else None)
    given = top.parse_args(words)
    try:
        given.reading = reading_options(given) if "encoding" in given else None
    except ValueError as error:
        top.error(str(error))
    if "format" in given and not given.format:
        given.format = SUFFIXES.get(os.path.splitext(given.output)[1].lower(), "text")
        if given.command == "trace" and given.format not in ("text", "html"):
            top.error(f"a trace is text or html, got {given.output}: pass --format")
    return given


def parser(only: str | None = None) -> ArgumentParser:
    """Every command, or `only` one, which takes less time to set up."""
    about = "Principal Component Analysis in plain Python."
    layout = partial(HelpFormatter, width=78)  # finding the terminal's width is a slow import
    top = ArgumentParser("purepca", description=about, formatter_class=layout)
    top.add_argument("--version", action="version", version=f"purepca {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (about, add_options) in COMMANDS.items():
        if only in (None, name):
            sentence = f"{about[0].upper()}{about[1:]}."
            add_options(
                commands.add_parser(name, help=about, description=sentence, formatter_class=layout)
            )
    return top


def for_fit(command: ArgumentParser) -> None:
    add = command.add_argument
    add("file", metavar="FILE", help=FILE_HELP)
    add(
        "-k",
        type=request,
        metavar="2|0.95|parallel|mle",
        help="keep a count, a share, or by a rule",
    )
    add("--whiten", action="store_true", help="scale the scores to variance 1")
    add_variance_options(command, ddof=1)
    add("--json", action="store_true", help="print the results as JSON, at full precision")
    add("--scores", metavar="OUT.csv", help="write each row's labels and scores")
    add("--save", metavar="MODEL.json", help="write the model, for `purepca transform`")
    add("--report", metavar="OUT.html", help="write a page with plots and tables")
    add("--color", metavar="COLUMN", help="color the report's points by this column")
    add("--label", metavar="COLUMN", help="name the rows by this column")
    add("--axes", type=axes, metavar="1,3", help="plot these components (default: 1,2)")
    add(
        "--distances",
        action="store_true",
        help="add T2 and Q to --scores, or list the furthest rows",
    )
    add("--supplementary", action="append", metavar="a,b", help="only correlate these columns")
    add("--covariance", action=BooleanOptionalAction, help="the table is a covariance matrix")
    add_table_options(command)


def for_transform(command: ArgumentParser) -> None:
    add = command.add_argument
    add("model", metavar="MODEL.json", help="a model from `purepca fit --save`")
    add("file", metavar="FILE", help=FILE_HELP)
    add_output(command, "OUT.csv")
    add = command.add_mutually_exclusive_group().add_argument
    add("--distances", action="store_true", help="add the columns T2 and Q")
    add("--inverse", action="store_true", help="map scores (PC1, PC2, ...) back to the columns")
    add_table_options(command)


def for_explain(command: ArgumentParser) -> None:
    add_small_table(command)
    add_variance_options(command, ddof=None)
    add = command.add_argument
    add("--covariance", action=BooleanOptionalAction, help="the table is a covariance matrix")
    add("--point", metavar='"3 1"', help="score and reconstruct this new sample too")
    add("--whiten", action="store_true", help="scale the scores to variance 1")
    add_page(command, FORMATS)
    add_table_options(command)


def for_check(command: ArgumentParser) -> None:
    command.add_argument(
        "--answer",
        action="append",
        required=True,
        metavar="STEP=VALUE",
        help="mean, centered, covariance, polynomial, eigenvalues, eigenvectors, share, rank, "
        "correlations, scores, reconstruction or error. For example: --answer "
        '"covariance=14 -11; -11 23" --answer "eigenvalues=30.38 6.62"',
    )
    for_explain(command)


def for_practice(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--seed", type=int, metavar="N", help="repeat an earlier sheet")
    add("--count", type=int, metavar="N", default=3, help="how many problems (default: 3)")
    add("--features", type=int, choices=[2, 3], default=2, help="how many columns (default: 2)")
    add("--kind", choices=["data", "covariance", "point", "zero"], help="default: each in turn")
    add("--answers", action="store_true", help="add the key and the solutions")
    add_page(command, FORMATS)


def for_trace(command: ArgumentParser) -> None:
    add_small_table(command)
    add_ddof(command, None)
    add_page(command, ["text", "html"])
    add_table_options(command)


def for_lab(command: ArgumentParser) -> None:
    add_output(command, "FILE")


def for_playground(command: ArgumentParser) -> None:
    command.add_argument("--runtime", metavar="URL", help="a folder with Pyodide; default: its CDN")
    add_output(command, "FILE")


COMMANDS = {
    "fit": ("find the principal components of a table", for_fit),
    "transform": ("apply a saved model to a table", for_transform),
    "explain": ("work through a small table exactly, step by step", for_explain),
    "check": ("mark your own answers, and find the first wrong step", for_check),
    "practice": ("make problems to solve by hand", for_practice),
    "lab": ("write a starter file, in which to build PCA one function at a time", for_lab),
    "trace": ("watch the source run, line by line", for_trace),
    "playground": ("write a page for playing with PCA in a browser", for_playground),
}


def add_page(command: ArgumentParser, formats: Sequence[str]) -> None:
    command.add_argument("--format", choices=formats, help="default: by the name of -o, or text")
    add_output(command, "FILE")


def add_output(command: ArgumentParser, name: str) -> None:
    about = "default: standard output"
    command.add_argument("-o", dest="output", metavar=name, default="-", help=about)


def add_small_table(command: ArgumentParser) -> None:
    add = command.add_mutually_exclusive_group().add_argument
    add("file", metavar="FILE", nargs="?", help=f"{FILE_HELP}; default: a worked example")
    add(
        "--data",
        metavar='"1 2; 3 4; 5 7"',
        help="the rows, typed or pasted; 1/3 and sqrt(2) are exact",
    )
    command.add_argument("-k", type=int, metavar="N", help="the number of components to keep")


def add_variance_options(command: ArgumentParser, ddof: int | None) -> None:
    add = command.add_argument
    add("--standardize", action="store_true", help="scale the columns to variance 1 first")
    add_ddof(command, ddof)


def add_ddof(command: ArgumentParser, default: int | None) -> None:
    usual = "1" if default else "1, or 0 for the worked example"
    about = f"variance divides by n - N (default: {usual})"
    command.add_argument("--ddof", type=int, metavar="N", default=default, help=about)


def add_table_options(command: ArgumentParser) -> None:
    add = command.add_argument_group("reading a table").add_argument
    add("--columns", action="append", metavar="a,b:e", help="use just these columns or ranges")
    add("--exclude", action="append", metavar="a,b:e", help="treat these columns as labels")
    add("--skip", action="append", metavar="2,5-7,40-|none", help="leave out these lines")
    add("--na", action="append", metavar="-999,ND|none", help="read these cells as missing")
    add("--transpose", action="store_true", help="the file has a column for each sample")
    add(
        "--missing",
        choices=["drop", "mean", "error"],
        help="default: drop, unless most rows would go",
    )
    add("--header", choices=["yes", "no"], help="whether the first row names the columns")
    add("--encoding", metavar="NAME", default="utf-8", help="default: utf-8")
    add("--delimiter", metavar="CHAR", help="one character, or tab, tabs or space")
    add("--decimal", metavar="point|comma", help="the decimal mark")


def reading_options(given: Namespace) -> Options:
    return Options(
        columns=as_one_list(given.columns),
        exclude=as_one_list(given.exclude),
        transpose=given.transpose,
        missing=given.missing,
        header=given.header,
        skip=as_one_list(given.skip),
        na=as_one_list(given.na),
        encoding=given.encoding,
        delimiter=given.delimiter,
        decimal=given.decimal,
        covariance=getattr(given, "covariance", False),  # not every command has it
        as_flags=True,
    )


def as_one_list(texts: Sequence[str] | None) -> str | None:
    """The values of an option that may be repeated, as if they were given at once."""
    return ",".join(texts) if texts else None


def request(text: str) -> int | float | str:
    if text in ("mle", "parallel"):
        return text
    try:
        return int(text) if text.lstrip("-").isdigit() else float(text)
    except ValueError:
        raise ArgumentTypeError(
            f"must be a count, a share, parallel or mle, got {text!r}"
        ) from None


def axes(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([1-9]\d*), ?([1-9]\d*)", text)
    if not match or match[1] == match[2]:
        raise ArgumentTypeError(f"must be two different components, such as 1,3, got {text!r}")
    return int(match[1]), int(match[2])
