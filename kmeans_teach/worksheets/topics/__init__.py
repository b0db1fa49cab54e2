"""Each topic makes a ``Question`` from a number. ``steps`` can also make one from a run."""
