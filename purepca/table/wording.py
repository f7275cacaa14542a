"""Counts and lists, as a sentence has them."""

from collections.abc import Iterable, Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str], most: int = 30) -> str:
    if len(names) <= most:
        return ", ".join(names)
    return f"{', '.join(names[:8])}, … and {len(names) - 8:,} more, ending with {names[-1]}"


def with_and(names: Sequence[str]) -> str:
    """
    >>> with_and("abc"), with_and("a")
    ('a, b and c', 'a')
    """
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def runs(numbers: Iterable[int]) -> list[str]:
    """
    >>> runs([2, 5, 6, 7])
    ['2', '5-7']
    """
    found: list[list[int]] = []
    for number in sorted(numbers):
        if found and number == found[-1][1] + 1:
            found[-1][1] = number
        else:
            found.append([number, number])
    return [str(first) if first == last else f"{first}-{last}" for first, last in found]
