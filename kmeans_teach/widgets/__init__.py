"""The player, and the widgets that are built on it."""
