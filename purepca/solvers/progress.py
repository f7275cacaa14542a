"""How far a long solve has come, for whoever wants to know. Nothing is printed here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

listener: ContextVar[Callable[[str], object]] = ContextVar("listener", default=str)


def tell(message: str) -> None:
    listener.get()(message)


@contextmanager
def during(stage: str) -> Iterator[None]:
    """Within this block, each message begins with the stage."""
    outer = listener.get()
    token = listener.set(lambda message: outer(f"{stage}: {message}"))
    try:
        yield
    finally:
        listener.reset(token)
