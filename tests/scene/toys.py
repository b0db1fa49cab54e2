"""Two small algorithms that are not k-means, to show that a scene can hold any."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.cluster.hierarchy import fcluster, leaves_list, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import DBSCAN

import kmeans_teach as kt
from kmeans_teach.scene.chart import Axis, Chart, Series
from kmeans_teach.scene.frames import Frame
from kmeans_teach.scene.palette import CROSS, hollow, style
from kmeans_teach.scene.stories import story_of
from kmeans_teach.scene.story import Story


class Toy:
    def __init__(self, data, **options):
        run = kt.kmeans(data, 1, restarts=1, **options)
        self.features, self.scaler, self.points = run.features, run.scaler, run.points
        self.columns, self.headline = run.columns, f"{len(run.points):,} points"
        self.distances = squareform(pdist(run.points))

    def label(self, labels):
        self.labels = np.full(len(self.features.index), -1)
        self.labels[self.features.rows] = labels
        self.names = [str(cluster) for cluster in range(labels.max() + 1)]


class Tree(Toy):
    def __init__(self, data, k, coordinates=True, **options):
        super().__init__(data, **options)
        self.merges = linkage(self.points, "single")
        self.label(fcluster(self.merges, k, "maxclust") - 1)
        if not coordinates:
            self.columns, self.points = [], self.points[:, :0]


class Density(Toy):
    def __init__(self, data, eps, **options):
        super().__init__(data, **options)
        self.eps, model = eps, DBSCAN(eps).fit(self.points)
        self.core = np.isin(np.arange(len(self.points)), model.core_sample_indices_)
        self.label(model.labels_)


@dataclass(frozen=True, eq=False)
class ToyStory(Story):
    recipe = ("Begin.", "Go on until the end.")

    def panels(self, picture, row, indices, most_lines):
        place = self.result.features.locate(row)
        distances = self.result.distances[place]
        others = np.argsort(distances)[1:4].tolist()
        lines = [
            {"cluster": -1, "tag": f"to {other}", "formula": "d", "shares": []}
            | {"result": f"{distances[other]:.3f}", "winner": other == others[0]}
            for other in others
        ]
        panel = {"title": f"Point {row}", "values": "", "features": [], "lines": lines, "mean": []}
        links = [[place, other] for other in others]
        return [panel | {"verdict": f"Frame {index}", "links": links} for index in indices]


class TreeStory(ToyStory):
    method = "Toy tree"

    def draw(self, blank):
        tree, n = self.result, len(blank.places)
        members, looks = [np.array([point]) for point in range(n)], [-1] * n
        frames, links, k = [Frame(0, "Start", "Each point is a cluster.")], [], len(blank.styles)
        for step, (*pair, height, _) in enumerate(tree.merges, 1):
            small, large = sorted(map(int, pair), key=lambda cluster: len(members[cluster]))
            gaps = tree.distances[np.ix_(members[small], members[large])]
            i, j = np.unravel_index(gaps.argmin(), gaps.shape)
            links.append([members[small][i], members[large][j]])
            members.append(np.append(members[small], members[large]))
            looks.append(looks[large] if looks[large] >= 0 else k + step % 70)
            moved = members[small] if looks[large] >= 0 else members[-1]
            frames.append(
                Frame(
                    step,
                    f"Merge {step}",
                    "The two nearest clusters merge.",
                    1,
                    moved=moved,
                    targets=np.full(len(moved), looks[-1]),
                    links=range(step),
                    bold_links=1,
                    cursor=(None, height),
                )
            )
        cut = Frame(n, "The cut", f"{k} clusters.", 1, np.arange(n), tree.labels[blank.rows])
        frames.append(
            replace(cut, links=range(n - k), cursor=(None, tree.merges[-k:, 2][:2].mean()))
        )
        styles = [*blank.styles, *map(style, range(70))]
        return replace(blank, frames=frames, styles=styles, links=np.array(links))

    def chart(self, picture):
        merges, n = self.result.merges, len(picture.places)
        tops = [(x, 0) for x in np.argsort(leaves_list(merges))]
        arches = []
        for a, b, height, _ in merges:
            a, b = tops[int(a)], tops[int(b)]
            arches.append([a, (a[0], height), (b[0], height), b])
            tops.append(((a[0] + b[0]) / 2, height))
        names = map(self.result.features.label, picture.rows)
        ticks = sorted(zip([x for x, _ in tops], names, strict=False)) if n <= 12 else []
        across, up = Axis(-0.5, n - 0.5, ticks), Axis.of(0, merges[-1, 2], "distance")
        lines = Series("lines", np.array(arches), since=np.arange(1, n))
        return Chart("Dendrogram", across, up, [lines], large=True, spots=np.array(tops[:n], float))

    @property
    def has_table(self):
        return len(self.result.points) <= 12

    def table(self, frame):
        """It only has to shrink."""
        left = self.result.distances[frame.step :, frame.step :]
        rows = [[f"c{i}", *(f"{gap:.2f}" for gap in row)] for i, row in enumerate(left)]
        return {"header": ["", *(row[0] for row in rows)], "rows": rows}


class DensityStory(ToyStory):
    method = "Toy density"

    def draw(self, blank):
        found, k = self.result, len(blank.styles)
        labels = found.labels[blank.rows]
        looks = np.where(labels < 0, 2 * k, np.where(found.core, labels, k + labels))
        frames = [Frame(0, "Start", "No point has been visited.")]
        for step, moved in enumerate(np.array_split(np.argsort(found.points[:, 0]), 20), 1):
            frame = Frame(step, f"Visit {step}", "More points.", 1, moved, looks[moved])
            frames.append(replace(frame, circled=moved[:1], cursor=(None, found.eps)))
        return replace(
            blank,
            frames=frames,
            styles=[*blank.styles, *map(hollow, blank.styles), CROSS],
            legend=[
                *[(style(0), "core"), (hollow(style(0)), "border")],
                *[(CROSS, "noise"), (style(-1), "not visited")],
            ],
            reach=found.eps,
            description="Some dense groups.",
            numbers={"header": ["kind", "points"], "rows": [["core", str(found.core.sum())]]},
        )

    def chart(self, picture):
        gaps = np.sort(np.partition(self.result.distances, 4)[:, 4])
        curve = Series("curve", np.column_stack([np.arange(len(gaps)), gaps]))
        up = Axis.of(0, max(gaps[-1], self.result.eps))
        return Chart("Distance to the 5th nearest", Axis.of(0, len(gaps), "points"), up, [curve])


story_of.register(Tree, TreeStory)
story_of.register(Density, DensityStory)
