"""The entry point: run a command, and turn what goes wrong into a short message."""

import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

INTERRUPTED, PIPE_CLOSED = 130, 141  # what a shell reports for a program ended that way
MODULES = {"fit": ".fitting", "transform": ".scoring"}


class ClosedOutput(io.TextIOBase):
    def write(self, text: str) -> int:
        raise OSError(errno.EBADF, "it is closed", "standard output")


def main() -> None:
    # Ending by an exception lets every `with` block remove its drafts.
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    sys.stdout, sys.stderr = sys.stdout or ClosedOutput(), sys.stderr or io.StringIO()
    gc.disable()  # the data hold no reference cycles, so searching them for any wastes time
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:  # Python flushes once more as it exits. Give that somewhere to go.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # or Python would search once more as it exits
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """The exit status of the command."""
    from .arguments import parse  # here, since they load sooner once `main` has turned `gc` off
    from .output import is_closed_pipe

    try:
        options = parse(arguments)
        module = MODULES.get(options.command, ".teaching")
        command = getattr(import_module(module, __package__), options.command)  # load only one
        status: int = command(options) or 0
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if is_closed_pipe(error):
            return PIPE_CLOSED
        return refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except (ValueError, ArithmeticError) as error:
        return refuse(str(error))
    except MemoryError:
        return refuse("out of memory: use fewer columns")
    return status


def refuse(message: str) -> int:
    from ..render.text import spell

    print(spell(f"purepca: {message}", sys.stderr.encoding or "utf-8"), file=sys.stderr)
    return 1
