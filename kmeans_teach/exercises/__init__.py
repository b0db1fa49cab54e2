"""Exercises: defining one, marking an answer, and collecting the marks of a class."""

from . import stock
from .defining import exercise
from .marking import EXERCISES, mark

__all__ = ["EXERCISES", "exercise", "mark", "stock"]
