"""From what a class handed in to a table of marks and a page. Nothing handed in is ever run.

``uploads`` finds the files, ``submission`` reads each one, ``students`` says whose it is,
``results`` adds them up, and ``writing`` writes them out. ``my_work`` is one student's view.
"""
