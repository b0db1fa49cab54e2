"""The exercises of lesson 13."""

from ..defining import exercise
from .fitted import fitted_model
from .runs import separates

exercise(
    "13.1",
    10,
    why="The four distances are 11, 12, 8 and 9, and their mean is 40 / 4.",
    hint="Take each distance from Ash or Bay to Dale or Elm. There are four. Find their mean.",
    traps={
        8: "That is the shortest of the four, which single linkage uses.",
        12: "That is the longest of the four, which complete linkage uses.",
        40: "That is their sum. Divide by the number of pairs.",
        20: "Divide by the number of pairs, which is 2 × 2.",
    },
)
exercise(
    "13.2",
    4,
    why="A line at that height crosses four branches, because three merges lie above it.",
    hint="Follow a level line across the tree at 1.5, and count the upright branches that it cuts.",
    traps={3: "Three merges lie above 1.5. Undoing each one adds a cluster to the one at the top."},
)
exercise(
    "13.3",
    lambda answer: separates("moons", fitted_model(answer, "AgglomerativeClustering")),
    why="Single linkage follows a chain of close points round each curve.",
    hint="Which linkage followed the rings? Give it as linkage=, with n_clusters=2.",
)
exercise(
    "13.4",
    [1, 2, 6, 8, 19],
    why="The merges are {0, 1}, {4, 6}, {0, 1, 4, 6}, {11, 19}, and then all six.",
    hint="Two clusters are as far apart as their farthest points. So {4, 6} is 7 from 11.",
    traps={(1, 2, 3, 5, 8): "Those are the heights for single linkage. Use the farthest points."},
)
