"""How far a long solve has come, for whoever wants to know. Nothing is printed here."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar

listener: ContextVar[Callable[[str], object]] = ContextVar("listener", default=str)


def tell(message: str) -> None:
    listener.get()(message)
