"""The algorithm, in NumPy alone. Read ``lloyd.py`` first."""
