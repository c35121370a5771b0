import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import NearestCentroid

from bayeslab import GaussianClassifier, datasets, labs
from bayeslab.classifiers.plane import ellipse, leads
from bayeslab.labs.gaussian_plane.lab import two_clouds
from bayeslab.labs.gaussian_plane.outlines import outline

IRIS = pd.DataFrame(datasets.iris())
ORACLES = {
    "spherical": NearestCentroid(),
    "shared": LinearDiscriminantAnalysis(solver="lsqr"),
    "diagonal": GaussianNB(var_smoothing=0),
    "full": QuadraticDiscriminantAnalysis(),
}


def traces(lab):
    return lab.session.view.figures[0].to_plotly()["data"]


@pytest.mark.parametrize("covariance", ORACLES)
def test_iris_agrees_with_scikit_learn(covariance):
    X, y, oracle = IRIS[["sepal_length", "sepal_width"]], IRIS["species"], ORACLES[covariance]
    held_out = cross_val_score(oracle, X, y, cv=PredefinedSplit(np.arange(150) % 5)).mean()
    lab = labs.gaussian_plane(example="iris", x="sepal_length", y="sepal_width", covariance=covariance)
    assert lab.values == pytest.approx(
        {"accuracy": oracle.fit(X, y).score(X, y), "held_out_accuracy": held_out}
    )


def test_on_parallel_clouds_lda_reaches_the_bayes_error_and_the_nearest_mean_does_not():
    found = {
        name: labs.gaussian_plane(covariance=name, n=300).values["held_out_accuracy"] for name in ORACLES
    }
    mahalanobis = 2 / np.sqrt(1 - 0.8**2)
    assert [found["shared"], found["full"]] == pytest.approx([stats.norm.cdf(mahalanobis / 2)] * 2, abs=0.015)
    assert [found["spherical"], found["diagonal"]] == pytest.approx([stats.norm.cdf(1)] * 2, abs=0.03)


@pytest.mark.parametrize("correlation", [-0.9, 0, 0.5])
def test_an_ellipse_keeps_one_mahalanobis_distance(correlation):
    covariance = np.array([[4, 6 * correlation], [6 * correlation, 9]])
    offsets = ellipse(np.array([1, -2]), covariance, distance=2) - [1, -2]
    np.testing.assert_allclose(np.sum(offsets @ np.linalg.inv(covariance) * offsets, axis=1), 4)


def test_a_class_leads_exactly_where_it_is_predicted():
    model = GaussianClassifier().fit(IRIS[["petal_length", "petal_width"]], IRIS["species"])
    x, y = np.linspace(0, 8, 9), np.linspace(0, 3, 7)
    predicted = np.array([model.predict([[across, up] for across in x]) for up in y])
    np.testing.assert_array_equal(leads(model, x, y) > 0, predicted == model.classes_[:, None, None])


@pytest.mark.parametrize(("inner", "loops"), [(0, 1), (1, 2)])
def test_an_outline_encloses_a_disc_or_a_ring(inner, loops):
    x = np.linspace(-3, 3, 60)
    radius = np.hypot(*np.meshgrid(x, x))
    points = outline(x, x, (2 - radius) * (radius - inner))
    assert np.isnan(points[:, 0]).sum() == loops
    signed_area = np.nansum(points[:-1, 0] * points[1:, 1] - points[1:, 0] * points[:-1, 1]) / 2
    assert abs(signed_area) == pytest.approx(np.pi * (4 - inner**2), rel=0.005)
    assert len(outline(x, x, -radius)) == 0


def test_an_outline_keeps_only_the_corners_of_the_rim():
    x = np.linspace(0, 1, 41)
    points = outline(x, x, np.add.outer(x, x) - 1.01)
    assert len(points) < 90
    signed_area = np.nansum(points[:-1, 0] * points[1:, 1] - points[1:, 0] * points[:-1, 1]) / 2
    assert abs(signed_area) == pytest.approx(0.99**2 / 2, abs=0.003)


def test_the_test_point_has_scikit_learns_posterior():
    oracle = ORACLES["shared"].fit(*two_clouds(2, 0.8, 0.8, 1, 100, 1).known)
    lab = labs.gaussian_plane(covariance="shared", point_x=0.5, point_y=0.8)
    assert lab.values["posterior"] == pytest.approx(oracle.predict_proba([[0.5, 0.8]])[0, 0])


def test_a_frame_and_its_file_give_the_books_result(tmp_path):
    IRIS.to_csv(tmp_path / "lirios.csv", sep=";", decimal=",", index=False)
    for data in (IRIS, tmp_path / "lirios.csv"):
        lab = labs.gaussian_plane(data=data, x="petal_length", y="petal_width")
        assert lab.controls["target"] == "species"
        assert lab.values == labs.gaussian_plane(example="iris").values


def test_numbered_classes_and_missing_values():
    frame = IRIS.assign(species=np.repeat([0.0, 1, 2], 50))
    frame.loc[0, "species"] = frame.loc[60, "sepal_width"] = frame.loc[70, "petal_width"] = np.nan
    lab = labs.gaussian_plane(data=frame)
    assert lab.values == labs.gaussian_plane(data=IRIS.drop([0, 60])).values
    assert "Left out for a missing value: 2 rows" in repr(lab)
    assert [trace["name"] for trace in traces(lab) if trace["name"]] == ["0", "1", "2", "means"]


def test_the_two_axes_never_show_the_same_column():
    lab = labs.gaussian_plane(example="iris", y="sepal_width")
    lab.set(x="sepal_width")
    assert lab.controls["y"] != "sepal_width"


def test_a_large_table_is_thinned_in_the_figure_only_and_keeps_its_rare_class():
    classes = np.repeat(["common", "other", "rare"], [12_000, 7_990, 10])
    points = np.random.default_rng(0).normal((classes == "other")[:, None], size=(20_000, 2))
    lab = labs.gaussian_plane(data={"a": points[:, 0], "b": points[:, 1], "kind": classes})
    drawn = {trace["name"]: len(trace["x"]) for trace in traces(lab) if trace["name"]}
    assert sum(drawn.values()) < 1100 and drawn["rare"] == 10
    assert lab.values["accuracy"] == ORACLES["full"].fit(points, classes).score(points, classes)


@pytest.mark.parametrize(
    ("b", "classes", "words", "fitted"),
    [
        ([3, 1, 4, 1, 5, 9], "pppppq", "Class 'q' has too few", False),
        ([3, 1, 4, 2, 2, 2], "pppqqq", "'b' is constant within class 'q'", False),
        ([2, 4, 8, 10, 14, 16], "pppqqq", "linear combination", False),
        ([3, 1, 4, None, None, None], "pppqqq", "Fewer than two classes", False),
        ([3, 1, 4, 1, 5, 9], "pppqqq", "held out for a test", True),
    ],
)
def test_what_cannot_be_fitted_is_explained(b, classes, words, fitted):
    lab = labs.gaussian_plane(data={"a": [1, 2, 4, 5, 7, 8], "b": b, "kind": list(classes)})
    assert words in repr(lab)
    assert (lab.values["accuracy"] is not None, lab.values["held_out_accuracy"]) == (fitted, None)
    assert any(trace["x"] for trace in traces(lab))


def test_columns_that_share_no_row_are_explained():
    table = {"a": [1, 2, None, None], "b": [None, None, 3, 4], "kind": list("pqpq")}
    assert "Fewer than two classes" in repr(labs.gaussian_plane(data=table))


@pytest.mark.parametrize(
    ("columns", "words"),
    [(["petal_length", "species"], "two numeric columns that vary"), (IRIS.columns[:4], "2 to 12 classes")],
)
def test_an_unusable_table_is_refused_and_changes_nothing(columns, words):
    lab = labs.gaussian_plane(n=30)
    with pytest.raises(ValueError, match=words):
        lab.set(data=IRIS[columns])
    assert lab.values == labs.gaussian_plane(n=30).values


def test_names_stay_text():
    frame = IRIS.rename(columns={"sepal_length": "<b>x</b>"}).replace("setosa", "<i>setosa</i>")
    figure = json.dumps(labs.gaussian_plane(data=frame).session.view.figures[0].to_plotly())
    assert "&lt;b&gt;x" in figure and "&lt;i&gt;setosa" in figure and "<" not in figure


def test_every_corner_of_the_clouds_gives_accuracies():
    rng = np.random.default_rng(0)
    corners = {"distance": [0, 4], "spread2": [0.3, 2], "n": [3, 300], "covariance": list(ORACLES)}
    corners |= {"correlation1": [-0.95, 0.95], "correlation2": [-0.95, 0, 0.95]}
    for seed in range(30):
        lab = labs.gaussian_plane(seed=seed, **{name: rng.choice(each) for name, each in corners.items()})
        assert all(0.3 < accuracy <= 1 for name, accuracy in lab.values.items() if "accuracy" in name)
        assert "null" not in json.dumps([trace for trace in traces(lab) if "fill" not in trace])
