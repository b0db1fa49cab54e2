import pytest

from kmeans_teach.checking.tries import TRIES
from kmeans_teach.exercises import EXERCISES


@pytest.fixture(autouse=True)
def stock_exercises_and_no_tries():
    stock = dict(EXERCISES)
    TRIES.clear()
    yield
    EXERCISES.clear()
    EXERCISES.update(stock)
