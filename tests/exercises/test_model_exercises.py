"""Exercises that are answered with a scikit-learn model, or with features: right and wrong ones."""

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler

import kmeans_teach as kt

BLOBS = kt.load("blobs")[["x", "y"]]
SHOP = kt.load("shop_visits")[["visits", "purchases"]]
STUCK = [[3, 4], [6, 11], [4, 11], [11, 10], [10, 3]]


def fit(data, k, *steps, **settings):
    return make_pipeline(*steps, KMeans(k, **{"n_init": 10, "random_state": 1} | settings)).fit(
        data
    )


def started(data, start):
    return KMeans(len(start), init=start).fit(data)


def refused(exercise, answer, words):
    feedback = kt.mark(exercise, answer)
    return not feedback and words in " ".join(repr(feedback).split())


def test_the_exam_start():
    eight = kt.load("eight_points")
    assert kt.mark("2.5", started(eight, eight.head(3)))
    assert kt.mark("2.5", started(eight.to_numpy(), [[8, 4], [2, 5], [2, 10]]))
    assert refused("2.5", started(eight, eight.loc[["A1", "B1", "C1"]]), "as init")
    assert refused("2.5", fit(eight, 3), "as init")
    assert refused("2.5", KMeans(3), "not been fitted")
    assert refused("2.5", started(eight, eight.head(2)), "2 clusters")
    assert refused("2.5", started(eight.head(5), eight.head(3)), "5 rows")
    assert refused("2.5", started(eight, eight.head(3)).labels_, "model itself")


def test_restarts_are_neither_luck_nor_a_better_start():
    assert kt.mark("3.4", fit(BLOBS, 5, init="random"))
    assert kt.mark("3.4", fit(BLOBS, 5, init="random", n_init="auto"))
    assert refused("3.4", fit(BLOBS, 5, init="random", n_init=1), "luck")
    assert refused("3.4", fit(BLOBS, 5), 'init="random"')
    assert refused("3.4", fit(BLOBS, 5, init="random", random_state=None), "random_state")
    unlucky = fit(BLOBS, 5, init="random", random_state=0)
    assert unlucky[-1].inertia_ > 600 and refused("3.4", unlucky, "more restarts")


def test_standardising_in_a_pipeline_and_nothing_else():
    assert kt.mark("4.5", fit(SHOP, 4, StandardScaler()))
    assert kt.mark("4.5", fit(SHOP.iloc[:, ::-1], 4, StandardScaler()))
    assert refused("4.5", fit((SHOP - SHOP.mean()) / SHOP.std(), 4)[-1], "in a pipeline")
    assert refused("4.5", fit(SHOP, 4), "z-scores")
    assert refused("4.5", fit(SHOP, 4, MinMaxScaler()), "z-scores")


@pytest.mark.parametrize("seed", range(3))
def test_the_elbow_loop(seed):
    models = [fit(BLOBS, k, random_state=seed)[-1] for k in range(2, 8)]
    inertias = [model.inertia_ for model in models]
    scores = [silhouette_score(BLOBS, model.labels_) for model in models]
    assert kt.mark("5.3", [inertias, scores])
    assert kt.mark("5.3", [np.round(inertias), pd.Series(scores).round(2)])
    assert refused("5.3", [inertias[:-1], scores[:-1]], "range(2, 8)")
    assert refused("5.3", [scores, inertias], "At k = 2, WSS")
    assert refused("5.3", [inertias, scores[-1:] * 6], "At k = 2, the silhouette")


def test_centres_in_original_units():
    farms = kt.load("farms")
    model = fit(farms, 3, StandardScaler())
    centres = farms.groupby(model[-1].labels_).mean()
    assert kt.mark("6.3", [model, centres]) and kt.mark("6.3", [model, centres[::-1].round(1)])
    assert kt.mark("6.3", [model, model[0].inverse_transform(model[-1].cluster_centers_)])
    assert refused("6.3", [model, model[-1].cluster_centers_], "original rows")
    assert refused("6.3", [model, farms.groupby(model[-1].labels_).median()], "take means")
    assert refused("6.3", [model[-1], centres], "in a pipeline")
    assert refused("6.3", [fit(farms, 3), centres], "z-scores")


def test_the_new_farms_cluster_may_be_named():
    assert kt.mark("6.2", "Medium") and kt.mark("6.2", "cluster 1")
    assert refused("6.2", "large, intensive", "Compare the farm")


def test_a_start_that_is_stuck_but_not_badly_is_told_so():
    assert refused("3.5", [[0, 0], [0, 1], [5, 0], [5, 1]], "It is stuck")
    assert refused("3.5", [[0, 0], [5, 0], [0, 1], [5, 1]], "both centroids in one pair")


def test_the_gyms_own_minutes_give_the_share():
    gym = kt.load("gym_members")
    labels = fit(gym.iloc[:, :3], 4, StandardScaler())[-1].labels_
    minutes = (gym["visits_per_month"] * gym["minutes_per_visit"]).groupby(labels).sum()
    assert [bool(kt.mark("6.4", share)) for share in sorted(minutes / minutes.sum())] == [
        0,
        0,
        0,
        1,
    ]


def test_a_pipeline_may_separate_the_rings():
    radius = FunctionTransformer(lambda xy: np.linalg.norm(xy, axis=1, keepdims=True))
    assert kt.mark("7.1", fit(kt.load("rings")[["x", "y"]], 2, radius))


def test_any_features_that_heal_the_date_line():
    east = [-9.1, -6.3, -0.1, 2.4, -78.5, -77, -74.1, -70.7, 174.8, 178.4, -175.2, -171.8]
    east, angles = np.array(east), np.radians(east)
    assert kt.mark("7.3", np.column_stack([np.cos(angles), np.sin(angles)]))
    assert kt.mark("7.3", abs(east)) and kt.mark("7.3", (east - 90) % 360)
    assert refused("7.3", east, "Auckland and Suva")
    assert refused("7.3", east % 360, "Paris")
    assert refused("7.3", np.column_stack([np.cos(east), np.sin(east)]), "The clusters are")
    assert refused("7.3", [np.cos(angles), np.sin(angles)], "a row for each")
    assert not kt.mark("7.3", np.zeros(12))


def test_the_poster():
    photo = kt.load("photo")
    assert kt.mark("9.3", fit(photo, 4, n_init=1))
    assert refused("9.3", fit(photo, 4, StandardScaler(), n_init=1), "unscaled")


def test_a_model_that_matches_their_own_run():
    scaled, minmax = kt.kmeans(SHOP, 4), kt.kmeans(SHOP, 4, standardize="minmax")
    assert kt.mark("10.3", [fit(SHOP, 4, StandardScaler()), scaled])
    assert kt.mark("10.3", [fit(SHOP, 4, MinMaxScaler()), minmax])
    assert kt.mark("10.3", [fit(SHOP, 4)[-1], kt.kmeans(SHOP, 4, standardize=False)])
    assert refused("10.3", [fit(scaled.points, 4), scaled], "in a pipeline")
    assert refused("10.3", [fit(SHOP, 4), scaled], "standardised")
    assert refused("10.3", [fit(SHOP, 3, StandardScaler()), scaled], "should have 4")


def test_logs_then_z_scores():
    history = kt.load("transactions").groupby("customer")
    days = (pd.Timestamp("2025-12-30") - history["date"].max()).dt.days
    customers = np.column_stack([days, history.size(), history["amount"].sum()])
    logs = FunctionTransformer(np.log1p)
    assert kt.mark("11.3", fit(customers, 4, logs, StandardScaler()))
    assert kt.mark("11.3", fit(customers, 4, FunctionTransformer(np.log10), StandardScaler()))
    assert refused("11.3", fit(np.log1p(customers), 4, StandardScaler()), "in a pipeline")
    assert refused("11.3", fit(customers, 4, logs), "Now standardise")
    assert refused("11.3", fit(customers, 4, StandardScaler()), "logarithms first")
    assert not kt.mark("11.3", fit(customers, 4, StandardScaler(with_mean=False), logs))


def test_a_swap_moves_one_centroid_to_where_it_is_needed():
    stuck = started(BLOBS, STUCK).cluster_centers_

    def moved(row, place):
        return started(BLOBS, np.where(np.arange(5)[:, None] == row, place, stuck.round(1)))

    assert kt.mark("12.3", moved(1, [2, 6])) and kt.mark("12.3", moved(2, [2, 2]))
    assert refused("12.3", moved(1, [12, 12]), "still stuck")
    assert refused("12.3", started(BLOBS, stuck), "keeps 5")
    assert refused("12.3", fit(BLOBS, 5), "as init")


@pytest.mark.parametrize(
    ("x", "options"), [(30, {}), (80, {"metric": "manhattan", "center": "median"})]
)
def test_a_stray_wins_a_centre_just_past_the_marked_answer(x, options):
    def is_alone(stray):
        points = [0] * 7 + [10] * 7 + [stray]
        runs = (
            kt.kmeans(points, 2, init=s, standardize=False, **options)
            for s in ([0, 10], [5, stray])
        )
        return min(runs, key=lambda run: run.cost).sizes.min() == 1

    assert is_alone(x + 0.1) and not is_alone(x - 0.1)
