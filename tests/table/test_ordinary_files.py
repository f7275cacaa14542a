"""A table that is written in several ordinary ways at once is read as it is, or is refused."""

import re
from dataclasses import dataclass
from random import Random

import pytest

from helpers import read

PLACES = ["Kent", "Ohio", "Utah", "Iowa", "Fife", "Cork", "Bath", "Linz", "Graz", "Oslo", "Bern"]
LABELS = [
    lambda rng, i: f"{rng.choice(PLACES)}{'abcdefghijklm'[i % 13]}",
    lambda rng, i: f"s{i}",
    lambda rng, i: f"Plot {i + 1}",
    lambda rng, i: rng.choice([*PLACES, "New York", "Plot 7", "Area 51 b", "2 Elm Road"]),
    lambda rng, i: f"2024-01-{i % 28 + 1:02}",
]


@dataclass
class Written:
    text: str
    options: dict
    names: tuple
    rows: list  # with None for a gap


def random_rows(rng):
    """Every row has a number, and so have two rows in every column."""
    n, p = rng.choice([4, 5, 6, 8, 12, 12, 110]), rng.randint(2, 5)
    digits, top = rng.choice([0, 1, 1, 2]), rng.choice([6, 60, 600])
    rows = [[round(rng.uniform(1, top), digits) for _ in range(p)] for _ in range(n)]
    for i in rng.sample([0, 0, 0, 1, n - 1, *range(n)], rng.choice([0, 1, 1, 2])):
        kept = rng.choice([j for j in range(p) if rows[i][j]])
        rows[i] = [x if j == kept or rng.random() < 0.3 else None for j, x in enumerate(rows[i])]
    return rows


def written(seed):
    rng = Random(seed)
    rows = random_rows(rng)
    p = len(rows[0])
    delimiter = rng.choice([",", ", ", ";", "\t", "\t", "\t", "\t\t", " ", "   "])
    gap = rng.choice(["", "", "NA", "ND"])
    options = {"na": "ND"} if gap == "ND" and rng.random() < 0.7 else {}
    lines = [[gap if x is None else f"{x:g}" for x in row] for row in rows]

    names = [rng.choice(["v{}", "length {}", "w{} (cm)"]).format(j) for j in range(p)]
    header = names if rng.random() < 0.6 else None
    label = rng.choice(LABELS) if rng.random() < 0.6 else None
    if label:
        lines = [[label(rng, i), *line] for i, line in enumerate(lines)]
        header = header and [rng.choice(["site", "", "Name:", "id"]), *header]

    indent = rng.choice(["", "", "  ", "\t", delimiter])
    header_indent = rng.choice([indent, indent, ""]) if header and header[0] else indent
    trailing = rng.choice([0, 0, 0.2, 1])  # the share of lines that end in a delimiter
    # Some files line their columns up with more tabs. Those cannot have empty cells.
    padded = rng.choice([0, 0.2]) if delimiter == "\t" and gap else 0

    # Between spaces a label needs quotes. Without them, only its being unlike the others shows.
    lengths = {len(line[0].split()) for line in lines}
    is_careless = label and gap and len(lengths) > 1 and not header and rng.random() < 0.7
    is_quoted = delimiter.startswith(" ") and not is_careless

    def joined(cells, indent):
        text = indent
        for j, cell in enumerate(cells):
            if j:
                text += delimiter * (2 if rng.random() < padded else 1)
            text += f'"{cell}"' if is_quoted and (" " in cell or not cell) else cell
        return text + (delimiter if rng.random() < trailing else "") + "\n"

    text = rng.choice(
        ["", "", "", "A survey of the fields made in the spring of 2024\n\n", "# in cm\n"]
    )
    text += joined(header, header_indent) if header else ""
    text += "".join(joined(line, indent) for line in lines)
    return Written(text, options, tuple(names) if header else (), rows)


def is_read(file):
    """Whether the file is read rather than refused. If it is, it must be read rightly."""
    try:
        table = read(file.text, **file.options)
    except ValueError:
        return False
    complete = [row for row in file.rows if None not in row]
    dropped = re.search(r"Dropped (\d+)", table.notes[-1])
    assert complete == table.X, file.text
    assert int(dropped[1] if dropped else 0) == len(file.rows) - len(complete), file.text
    assert table.column_names == file.names, file.text
    return True


@pytest.mark.parametrize("start", range(0, 2000, 500))
@pytest.mark.sweep(sample=1)
def test_a_file_gives_its_own_table_or_a_refusal_and_seldom_a_refusal(start):
    assert sum(is_read(written(seed)) for seed in range(start, start + 500)) > 400
