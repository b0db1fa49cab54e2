"""The same answers as the definitions one folder up, sooner. A first reading can skip this folder.

These four functions are the only way in, and only ``methods.py`` and ``centers.py`` use them.
"""

from .margins import lloyd_by_margins
from .medoids import euclidean_totals, manhattan_totals
from .side_by_side import lloyd_side_by_side

__all__ = ["euclidean_totals", "lloyd_by_margins", "lloyd_side_by_side", "manhattan_totals"]
