"""``explore``: the activity that takes a file to a report. Start reading at ``activity.py``."""
