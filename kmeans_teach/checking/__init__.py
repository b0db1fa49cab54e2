"""Checking a student's own k-means code, and replaying it. Start at ``checker.py``."""
