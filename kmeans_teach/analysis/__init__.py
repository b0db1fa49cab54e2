"""Numbers and sentences about a run. Nothing here draws."""
