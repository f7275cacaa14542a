"""The names of the columns, and finding the ones that an option means."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from .wording import listed


def unique(header: Sequence[str]) -> list[str]:
    """A different name for every column.

    >>> unique(["", "a", "", "a"])
    ['row', 'a', 'x3', 'a (2)']
    """
    names: dict[str, None] = {}
    copies: Counter[str] = Counter()
    for j, given in enumerate(header, 1):
        base = name = given or ("row" if j == 1 and any(header) else f"x{j}")
        while name in names:
            copies[base] += 1
            name = f"{base} ({copies[base] + 1})"
        names[name] = None
    return list(names)


def find(wanted: Sequence[str], names: Sequence[str], asker: str) -> list[int]:
    """The positions of these names or ranges, or else of the only ones that differ just in case."""
    exact = {name: j for j, name in enumerate(names)}
    alike: dict[str, list[int]] = {}
    for j, name in enumerate(names):
        alike.setdefault(loose(name), []).append(j)
    found: dict[int, None] = {}
    for item in wanted:
        for name in [item] if item in exact else spelled_out(item, names):
            matches = [exact[name]] if name in exact else alike.get(loose(name), [])
            if len(matches) != 1 or matches[0] in found:
                raise ValueError(
                    f"{asker} must name a column of the table once, got {name!r}; "
                    f"the table has {listed(names)}"
                )
            found[matches[0]] = None
    return list(found)


def spelled_out(item: str, names: Sequence[str]) -> Sequence[str]:
    """The names in a range, or the item itself if it is none.

    >>> spelled_out("b:d", ["a", "b", "c", "d", "e"])
    ['b', 'c', 'd']
    """
    parts = item.split(":")
    if len(parts) > 1 and item not in names:
        position = {loose(name): j for j, name in enumerate(names)}
        position.update({name: j for j, name in enumerate(names)})
        for cut in range(1, len(parts)):  # the names may have colons of their own
            ends = ":".join(parts[:cut]).strip(), ":".join(parts[cut:]).strip()
            first, last = (position.get(end, position.get(loose(end))) for end in ends)
            if first is not None and last is not None:
                return names[min(first, last) : max(first, last) + 1]
    return [item]


def loose(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().strip().lstrip("'")
