"""The kinds of output with which a notebook's kernel reports to the build.

They have a module of their own, so that neither side need import the other's libraries.
"""

ACTIVITY = "application/vnd.kmeans-teach.activity+json"  # in place of a widget
STILL = "application/vnd.kmeans-teach.still+json"  # why a widget is only a picture
FINDINGS = "application/vnd.kmeans-teach.exercise+json"  # what an exercise needs in a page
