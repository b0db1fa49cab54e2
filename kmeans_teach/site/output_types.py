"""Two kinds of output that the build's kernel gives in place of a widget.

They have a module of their own, so that the kernel need not import nbformat, which takes a second.
"""

ACTIVITY = "application/vnd.kmeans-teach.activity+json"
STILL = "application/vnd.kmeans-teach.still+json"
