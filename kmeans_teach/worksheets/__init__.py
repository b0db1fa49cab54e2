"""Pencil questions, their keys, and question banks. Start at ``question.py``."""
