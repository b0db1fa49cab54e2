"""Each topic makes a ``SheetQuestion`` from a number. ``steps`` can also make one from a run."""
