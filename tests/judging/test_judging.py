"""The ways of judging a run."""

import os
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from families import CLOUDS, GROUPS, OTHER_GROUPS, SPIKES, grid, groups
from numpy.testing import assert_allclose
from PIL import Image
from planted import PLANTED
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import load_breast_cancer, make_blobs
from sklearn.metrics import silhouette_samples
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import RobustScaler

import kmeans_teach as kt
from kmeans_teach.judging.choosing import one_k_at_a_time
from kmeans_teach.judging.silhouette import Silhouette
from kmeans_teach.run.matching import best_pairing

OPTIONS = [
    {"log": True},
    {"standardize": "minmax"},
    {"metric": "manhattan"},
    {"metric": "manhattan", "center": "median"},
    {"center": "medoid"},
    {"method": "hartigan"},
]


@pytest.fixture
def customers():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.lognormal([5, 2], 1.1, (150, 2)), columns=["spend", "visits"])
    table["revenue"] = table["spend"] * table["visits"]
    table["region"] = rng.choice(["north", "south", "west"], 150)
    table.loc[3, "spend"] = np.nan
    return table


def kinds(run):
    return [finding.kind for finding in kt.diagnose(run)]


def structure(points):
    return kt.choose_k(points, [1]).structure


@pytest.mark.parametrize("most", [2, 5, 1000])
def test_pairing_scores_as_high_as_scipys(most):
    rng = np.random.default_rng(most)
    for k in [*range(1, 12)] * 10 + [60]:
        scores = rng.integers(most, size=(k, k))
        columns = best_pairing(scores)
        assert sorted(columns) == list(range(k))
        assert scores[range(k), columns].sum() == scores[linear_sum_assignment(scores, True)].sum()


@pytest.mark.parametrize(("rows", "k"), [(50, 20), (1500, 4)])
def test_silhouette_matches_scikit_learn(rows, k):
    run = kt.kmeans(make_blobs(rows, 3, random_state=0)[0], k)
    assert_allclose(
        kt.silhouette(run).values, silhouette_samples(run.points, run.labels), atol=1e-9
    )


def test_boundary_rows_go_by_their_labels():
    boundary = kt.silhouette(kt.kmeans(kt.load("farms"), 3)).boundary
    assert boundary.loc[15, ["point", "cluster", "neighbour"]].tolist() == [14, 2, 1]


def test_a_sampled_silhouette_says_so(run):
    (result,) = Silhouette.of_each([run], budget=32 * 100**2)
    assert "sample of 100 of the 342" in repr(result)
    assert result.mean == pytest.approx(kt.silhouette(run).mean, abs=0.05)


def test_profile_names_and_clashing_columns():
    run = kt.kmeans({"size": [1, 2, 10, 11]}, 2)
    table = kt.profile(run, {1: "big"})
    assert table["name"].tolist() == ["cluster 0", "big"]
    assert table["size"].tolist() == [2, 2] and table["size (mean)"].tolist() == [1.5, 10.5]
    assert kt.profile(run.named(["low", "high"]))["name"].tolist() == ["low", "high"]
    series = pd.Series({1: "high", 0: "low"})
    assert kt.profile(run, series)["name"].tolist() == run.named(series).names == ["low", "high"]
    with pytest.raises(ValueError, match="one name for each"):
        kt.profile(run, ["only"])


def test_choose_k_stops_at_the_distinct_points():
    choice = kt.choose_k([0, 5, 9] * 10)
    assert list(choice.runs) == [1, 2, 3] and choice.elbow == 3 and choice.has_structure


def test_restarts_finds_the_rectangles_endings():
    endings = kt.restarts([[0, 0], [0, 1], [4, 0], [4, 1]], 2, tries=600, standardize=False)
    assert endings.wss[0] == pytest.approx(1) and 16 in np.round(endings.wss, 9)
    assert endings.success["rows"] == pytest.approx(2 / 3, abs=0.06)
    assert endings.success["k-means++"] == pytest.approx(33 / 34, abs=0.02)
    assert [endings.run(i).wss for i in range(len(endings.wss))] == pytest.approx(endings.wss)


@pytest.mark.parametrize("name", PLANTED)
def test_diagnose_finds_planted_faults_and_none_in_sound_runs(name):
    kind, plant = PLANTED[name]
    found = [kinds(plant(seed)) for seed in range(4)]
    if kind is None:
        assert not any(found)
    else:
        assert sum(kind in each for each in found) >= 3


@pytest.mark.parametrize(("name", "k"), [("farms", 3), ("penguins", 3), ("iris", 3), ("blobs", 5)])
def test_diagnose_is_quiet_on_the_classics(name, k):
    assert list(kt.diagnose(kt.kmeans(kt.load(name), k))) == []


def test_findings_say_whether_restarts_help():
    (start,), (scale,) = (kt.diagnose(PLANTED[name][1](0)) for name in ("bad start", "bad scale"))
    assert start.restarts_help and not scale.restarts_help and scale.better.standardize


@pytest.mark.parametrize("name", CLOUDS | SPIKES)
def test_one_cloud_has_no_structure(name):
    tables = ((CLOUDS | SPIKES)[name](np.random.default_rng(seed)) for seed in range(6))
    found = [structure(table) for table in tables]
    assert not any(each.separate for each in found) and sum(each.one_cloud for each in found) >= 4


@pytest.mark.parametrize("name", [*GROUPS, "unequal_sizes", "rings"])
def test_separate_groups_are_found(name):
    tables = ((GROUPS | OTHER_GROUPS)[name](np.random.default_rng(seed)) for seed in range(6))
    assert {structure(table).verdict for table in tables} == {"separate groups"}


def test_a_small_table_is_too_few_to_say():
    choice = kt.choose_k(kt.load("farms"))
    assert not choice.has_structure and "Too few rows to say: with only 18 rows" in repr(choice)


def test_the_gap_in_the_sentence_is_the_one_in_the_picture():
    choice = kt.choose_k(groups(np.random.default_rng(0), [[0], [6]], 100), range(1, 4))
    percent = float(re.search(r"([\d.]+)% as dense", repr(choice))[1])
    (ax,) = (ax for ax in choice.figure().axes if ax.get_title("left") == "Separate groups")
    (start, stop), (level, _) = ax.lines[0].get_data()
    dark = {i: bar.get_height() for i, bar in enumerate(ax.containers[0]) if not bar.get_alpha()}
    before, between, after = (
        np.mean([dark[i] for i in dark if low <= i < high])
        for low, high in [(0, start), (start, stop), (stop, 99)]
    )
    assert level == pytest.approx(min(before, after))
    assert 100 * between / level == pytest.approx(percent, rel=0.05)


def test_a_value_far_from_all_others_is_a_group_and_not_a_spike():
    spending = np.append(np.zeros(100), np.random.default_rng(0).normal(100, 10, 200))
    assert structure(spending).separate


@pytest.mark.parametrize("logged", [False, True])
def test_a_shallow_dip_is_unclear(logged):
    rng = np.random.default_rng(0)
    even, line = rng.random(2400), rng.random(2400)
    dipped = line[(abs(line - 0.5) > 0.15) | (even < 0.6)]  # the middle is 60% as dense
    run = kt.kmeans(np.exp(6 * dipped) if logged else dipped, 2)
    found = kt.choose_k(run, [1]).structure
    assert (found.verdict, found.logged) == ("unclear", logged) and "too shallow" in repr(found)
    assert kinds(run)[-1] == "unclear"


def test_the_marketing_table():
    file = Path(os.environ.get("KMEANS_TEACH_DATA", ".")).parent / "messy/marketing_campaign.csv"
    if not file.exists():
        pytest.skip("needs messy/marketing_campaign.csv beside KMEANS_TEACH_DATA")
    table = pd.read_csv(file, sep=";")[["Income", "MntWines", "MntMeatProducts", "Recency"]]
    assert not structure(table).separate
    (found,) = (each for each in kt.diagnose(kt.kmeans(table, 5)) if each.kind == "outliers")
    assert found.rows[0] == table["Income"].idxmax() and "Income is 666,666" in found.evidence


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(("rows", "features"), [(15, 2), (300, 3), (300, 12)])
@pytest.mark.parametrize("draw", ["normal", "lognormal"])
def test_a_cluster_of_one_outlier_is_always_named(draw, rows, features, standardize):
    points = getattr(np.random.default_rng(0), draw)(size=(rows, features))
    points[7, 1] = 900
    run = kt.kmeans(points, 3, standardize=standardize, swaps=True)
    assert run.sizes[run.labels[7]] == 1
    (found,) = (each for each in kt.diagnose(run) if each.kind == "outliers")
    assert found.rows[0] == 7 and "x1 is 900" in found.evidence


@pytest.mark.parametrize("name", ["rings", "moons"])
@pytest.mark.parametrize("k", [1, 3, 6])
def test_no_k_is_advised_for_shapes_that_no_k_can_find(name, k):
    assert kinds(kt.kmeans(kt.load(name), k, swaps=True)) == ["shape"]


def test_the_end_of_a_long_tail_is_not_called_outliers():
    spending = np.random.default_rng(0).lognormal(5, 1.3, 300)
    run = kt.kmeans(np.append(spending[spending < 2000], [7000, 9000]), 3, swaps=True)
    assert run.sizes.min() == 2 and kinds(run)[0] == "skew" and "outliers" not in kinds(run)


def test_many_round_groups_need_a_larger_k_and_not_another_method():
    assert kinds(kt.kmeans(grid(np.random.default_rng(0)), 2, swaps=True)) == ["k"]


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        ("bad start", "n_init"),
        ("bad scale", "StandardScaler"),
        ("skew", "FunctionTransformer(np.log1p)"),
        ("k one too low", "n_clusters="),
    ],
)
def test_a_scikit_learn_model_gets_scikit_learns_keywords(fault, advice):
    run = PLANTED[fault][1](0)
    points = run.features.values
    model = KMeans(run.k, init=run.centroids).fit(points)
    text = " ".join(finding.advice for finding in kt.diagnose(kt.from_sklearn(model, points)))
    assert advice in text and not re.search("swaps|restarts|standardize|log=|empty=", text)


def test_the_suggested_k_suits_the_number_of_rows():
    pairs = groups(np.random.default_rng(0), 100 * np.indices((2, 4)).reshape(2, -1).T, 2)
    choice = kt.choose_k(pairs)
    assert choice.elbow == 8 and 2 <= choice.suggested_k <= 4
    assert f"begin with k = {choice.suggested_k}" in " ".join(repr(choice).split())
    assert kt.choose_k(kt.load("blobs")).suggested_k == 5
    assert [kt.choose_k(pairs, ks).suggested_k for ks in ([1], [2, 3], [6, 7])] == [1, 3, 6]


def test_one_k_at_a_time_ends_at_choose_k():
    shop = kt.load("shop_visits")
    choices = list(one_k_at_a_time(shop, range(2, 7), log=True))
    assert [max(choice.runs) for choice in choices] == [2, 3, 4, 5, 6]
    assert repr(choices[-1]) == repr(kt.choose_k(shop, range(2, 7), log=True))


def test_gaps_can_be_left_unmentioned():
    choice = kt.choose_k(grid(np.random.default_rng(0)), range(1, 4), gaps=False)
    assert not re.search("gap|dense|groups", repr(choice)) and choice.has_structure
    assert "Separate groups" not in [ax.get_title("left") for ax in choice.figure().axes]


def test_one_cloud_is_shown_whole():
    assert structure(np.random.default_rng(0).lognormal(size=(300, 2))).gap.counts.sum() > 290


def test_groups_that_overlap_are_not_called_noise():
    text = " ".join(repr(kt.diagnose(kt.kmeans(load_breast_cancer().data, 2))).split())
    assert "Groups that overlap look like this too" in text and "noise" not in text


def test_the_ends_of_the_range_are_flagged():
    rng, warning = np.random.default_rng(0), "at or past that end"
    two = groups(rng, [[0, 0], [9, 9]], 60)
    from_two = kt.choose_k(two, range(2, 11))
    assert from_two.elbow == 2 and list(from_two.table.index) == list(range(2, 11))
    assert warning in repr(from_two) and warning not in repr(kt.choose_k(two))
    assert warning in repr(kt.choose_k(grid(rng), range(1, 7)))
    assert warning in repr(kt.choose_k(kt.load("blobs"), range(1, 6)))


@pytest.mark.parametrize(("rows", "small"), [(100, 5), (300, 10)])
def test_a_small_tight_group_is_neither_outliers_nor_a_slice(rows, small):
    points = groups(np.random.default_rng(0), [[0, 0], [7, 7]], [rows, small])
    assert kinds(kt.kmeans(points, 2)) == []


def test_pixels_share_a_unit():
    assert not {"scale", "skew"} & set(kinds(kt.kmeans(kt.load("digits"), 10, standardize=False)))


@pytest.mark.parametrize("k", [2, 3, 4])
def test_one_normal_feature_has_no_shape(k):
    found = kinds(kt.kmeans(np.random.default_rng(k).normal(size=300), k))
    assert found in (["no-structure"], ["unclear"])


def test_skew_is_mended_with_logs_where_it_can_be(customers):
    table = customers[["spend", "visits"]]
    better = kt.diagnose(kt.kmeans(table, 3))[0].better
    assert better.options["log"] is True and kinds(better) == ["no-structure"]
    finding = kt.diagnose(kt.kmeans(table - 100, 3))[0]
    assert finding.kind == "skew" and finding.better is None


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_judgements_use_the_runs_own_scaling_and_distance(options):
    shop = kt.load("shop_visits")
    choice = kt.choose_k(shop, range(1, 6), **options)
    metric = options.get("metric", "euclidean")
    for k in 2, 5:
        run = choice.runs[k]
        assert options.items() <= run.options.items()
        expected = silhouette_samples(run.points, run.labels, metric=metric)
        assert_allclose(choice.silhouettes[k].values, expected, atol=1e-7)
    name, printed = re.search(r"k +(\w+).*\n5 +([\d.]+)", repr(choice), re.DOTALL).groups()
    assert (name, float(printed)) == (run.method.cost_name, pytest.approx(run.cost, 1e-4))
    assert choice.elbow == 4 and kinds(choice.runs[4]) == []

    endings = kt.restarts(shop, 4, tries=6, **options)
    assert endings.costs == sorted(endings.costs, key=lambda cost: round(cost, 6))
    assert endings.run(-1).cost == pytest.approx(endings.costs[-1])
    start = kt.diagnose(endings.run(-1))[-1]
    assert start.kind == "start" and start.better.cost == pytest.approx(choice.runs[4].cost)


def test_a_scikit_learn_model_is_judged_in_its_own_units():
    shop = kt.load("shop_visits")[["visits", "purchases"]]
    model = make_pipeline(RobustScaler(), KMeans(3, random_state=0)).fit(shop)
    run = kt.from_sklearn(model, shop)
    scaled = model[0].transform(shop)
    assert_allclose(kt.silhouette(run).values, silhouette_samples(scaled, run.labels), atol=1e-7)
    assert_allclose(kt.diagnose(run)[-1].better.points, scaled)
    assert_allclose(kt.choose_k(run, [4]).runs[4].points, scaled)
    assert kt.profile(run)["total_ss"].sum() == pytest.approx(scaled.var(axis=0).sum() * 120)


def test_restarts_refuses_swaps():
    with pytest.raises(ValueError, match="swaps would hide"):
        kt.restarts([0, 1, 5], 2, swaps=True)


def test_one_points_silhouette_survives_a_calculator(run):
    for row in range(4, 300, 7):
        result, point = kt.silhouette(run, point=row), run.points[run.features.locate(row)]
        distances, labels = cdist([point], run.points)[0], run.steps[-1].labels
        own = distances[labels == run.labels[row]]
        assert result.a == pytest.approx(own.sum() / (len(own) - 1))
        assert result.b == pytest.approx(distances[labels == result.neighbour].mean())
        line = re.search(r"= \((\S+) − (\S+)\) / (\S+) = (\S+)", repr(result))
        b, a, larger, value = (float(text.replace("−", "-")) for text in line.groups())
        assert round((b - a) / larger, 3) == value == round(result.value, 3)
    assert "alone" in repr(kt.silhouette(kt.kmeans([0, 2, 10], 2), point=2))


def test_the_profile_agrees_with_groupby(customers):
    run = kt.kmeans(customers, 3, columns=["spend", "visits"], log=True)
    shuffled = customers[["revenue", "region"]].sample(frac=1, random_state=0)
    table, used = kt.profile(run, describe=shuffled), customers.dropna()
    clusters = used.groupby(run.labels[used.index])
    assert_allclose(table[["spend", "visits"]], clusters[["spend", "visits"]].mean())
    assert_allclose(table["share"], clusters.size() / 149)
    assert_allclose(table["revenue (mean)"], clusters["revenue"].mean())
    shares = clusters["revenue"].sum() / used["revenue"].sum()
    assert_allclose(table["revenue (share)"], shares)
    assert f"cluster 2: {run.sizes[2] / 149:.0%} of the rows, {shares[2]:.0%} of rev" in repr(table)
    for cluster, regions in clusters["region"]:
        assert table["region (commonest)"][cluster] in regions.mode().tolist()
    logs = np.log1p(used[["spend", "visits"]])
    between = logs.groupby(run.labels[used.index]).transform("mean").var() / logs.var()
    assert_allclose(table.separation, between.sort_values(ascending=False))
    assert table.separation.index[0] == between.idxmax()
    with pytest.raises(ValueError, match="the columns themselves"):
        kt.profile(run, describe=["revenue"])


def test_every_result_saves_as_one_page(tmp_path):
    run = kt.kmeans(kt.load("eight_points"), 3).named(["$a", "b$", "<c>"])
    results = [kt.silhouette(run), kt.silhouette(run, "A2"), kt.diagnose(run), kt.profile(run)]
    for result in [*results, kt.choose_k(run, [1, 2]), kt.restarts(run, 3, tries=1)]:
        assert re.findall(rb"/Count (\d+)", result.save(tmp_path / "a.pdf").read_bytes()) == [b"1"]
    with Image.open(results[0].save(tmp_path / "a.png")) as page:
        assert page.height > 150 * results[0].figure().get_figheight()  # the numbers are above it
    with pytest.raises(ValueError, match="Unknown file ending"):
        results[0].save(tmp_path / "a.gif")


def test_a_quoted_silhouette_says_when_it_is_not_the_runs_own():
    table = {"x": [1, 2, 4, 5, 9, 8, 7, 3, 10], "y": [1, 7, 3, 4, 9, 2, 6, 9, 1]}
    run = kt.kmeans(table, 3, init=[[1, 1], [2, 7], [4, 3]], standardize=False)
    finding = kt.diagnose(run)[-1]
    assert finding.kind == "k" and "0.36 for the best run at k = 3" in finding.evidence


def test_an_endless_list_of_k_is_refused_without_being_read():
    with pytest.raises(ValueError, match="up to 10,000 values of k"):
        kt.choose_k([0, 1, 5, 6], range(1, 10**15))
