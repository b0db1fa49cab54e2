"""For running a class: checking code, worksheets, files to hand out, and the lessons."""
