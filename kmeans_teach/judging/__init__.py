"""Is this clustering any good? The numbers and verdicts need only NumPy; ``charts/`` draws them."""
