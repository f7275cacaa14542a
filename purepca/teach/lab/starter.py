"""The file that a learner starts from. It is kept as text, since its functions are unwritten."""

from importlib.resources import files


def starter() -> str:
    return files(__package__).joinpath("starter.txt").read_text(encoding="utf-8")
