"""Exercises: defining one, marking an answer, and collecting the marks of a class."""

from . import stock
from .defining import exercise
from .marking import EXERCISES, mark

STOCK = dict(EXERCISES)  # before a notebook has replaced any

__all__ = ["EXERCISES", "STOCK", "exercise", "mark", "stock"]
