"""Saved models and pickles, of every version. The fixtures are never rewritten."""

import copy
import io
import json
import pickle
from fractions import Fraction
from functools import reduce
from pathlib import Path

import pytest

from linreg_pure import DataError, LinearRegression, read_table
from linreg_pure.keeping.saving import CONTENT, checksum

from .. import oracle
from ..estimator.test_interface import samples

FIXTURES = Path(__file__).parent
DOSES, RESPONSES = [0.5, 1.5, 2.5, 3.5, 4.5], [1, 2, 5, 10, 18]  # synthetic, and in every fixture


def opened(name):
    data = (FIXTURES / name).read_bytes()
    return pickle.loads(data) if "pickle" in name else LinearRegression.from_dict(json.loads(data))


@pytest.mark.parametrize("solver", ["normal_equation", "gradient_descent"])
def test_saving_loses_nothing_and_the_fit_can_go_on(solver):
    model = LinearRegression(solver, learning_rate=0.3).fit(
        *samples(30), feature_names=["é😀", "b"]
    )
    loaded = LinearRegression.from_dict(json.loads(json.dumps(model.to_dict(), allow_nan=False)))
    for _ in range(2):
        assert (loaded.get_params(), loaded.costs_) == (model.get_params(), model.costs_)
        assert vars(loaded.summary()) == vars(model.summary())
        loaded.partial_fit(*samples(5, 1))
        model.partial_fit(*samples(5, 1))


@pytest.mark.parametrize("kind", ["json", "pickle"])
@pytest.mark.parametrize("solver", ["normal_equation", "gradient_descent"])
def test_version_1_opens_whole_and_goes_on_fitting(solver, kind):
    model = opened(f"version_1_{solver}.{kind}")
    truth = oracle.floats(oracle.least_squares([[x, x * x] for x in DOSES], RESPONSES))
    assert [model.intercept_, *model.coef_] == pytest.approx(truth, rel=1e-9)
    assert (model.solver, model.degree, model.ridge) == (solver, 2, 0)
    assert model.feature_names_in_ == ["dose"]
    if kind == "json":
        descent = json.loads((FIXTURES / f"version_1_{solver}.json").read_text())["descent"]
        assert len(model.costs_) == (len(descent["costs"]) if descent else 0)
    assert bool(model.costs_) == (solver == "gradient_descent")

    model.partial_fit([5.5], [27], [2]).remove(DOSES[:1], RESPONSES[:1])
    fresh = LinearRegression(**model.get_params())
    fresh.fit(DOSES[1:] + [5.5], RESPONSES[1:] + [27], [1, 1, 1, 1, 2], feature_names=["dose"])
    assert vars(LinearRegression.from_dict(model.to_dict()).summary()) == vars(fresh.summary())


@pytest.mark.parametrize("kind", ["json", "pickle"])
@pytest.mark.parametrize("solver", ["normal_equation", "gradient_descent"])
def test_version_2_opens_whole_and_goes_on_fitting(solver, kind):
    model, weights = opened(f"version_2_{solver}.{kind}"), [1, 2, 0.5, 1, 3]
    mean_x, mean_y = (oracle.act([weights], v)[0] / 7.5 for v in (DOSES, RESPONSES))
    centred = [w * (x - mean_x) for w, x in zip(weights, DOSES)]
    slope = oracle.act([centred], RESPONSES)[0] / (oracle.act([centred], DOSES)[0] + 0.25)
    assert [model.intercept_, *model.coef_] == pytest.approx([mean_y - slope * mean_x, slope])
    assert (model.solver, model.ridge, model.feature_names_in_) == (solver, 0.25, ["dose"])
    assert not hasattr(model.remove(DOSES, RESPONSES, weights), "coef_")


def test_a_ridge_that_no_float_holds_is_saved_exactly():
    model = LinearRegression(ridge=Fraction(1, 3)).fit([0, 1], [0, 5])
    loaded = pickle.loads(pickle.dumps(LinearRegression.from_dict(model.to_dict())))
    assert loaded.partial_fit([], []).coef_ == [3]
    assert loaded.to_dict() == model.to_dict()


def paths(data, path=()):
    if isinstance(data, (dict, list)):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*path, key)
            yield from paths(data[key], (*path, key))


@pytest.mark.parametrize("version", [1, 2, 3])
def test_any_damage_is_a_clear_error(version):
    saved = json.loads((FIXTURES / f"version_{version}_gradient_descent.json").read_text())
    for *parents, key in paths(saved):
        for change in ("delete", "0x7", 7.5, [{}]):
            damaged = copy.deepcopy(saved)
            holder = reduce(lambda data, k: data[k], parents, damaged)
            if change == "delete":
                del holder[key]
            else:
                holder[key] = change
            with pytest.raises(DataError, match="damaged|not a saved model"):
                LinearRegression.from_dict(damaged)
    with pytest.raises(DataError, match="newer.*Upgrade"):
        LinearRegression.from_dict({**saved, "version": 4})


def resealed(saved):
    return dict(saved, checksum=checksum([saved[k] for k in CONTENT[saved["version"]].split()]))


@pytest.mark.parametrize("wrong", ["0x0", "-0x1000", "0x" + "f" * 40])
@pytest.mark.parametrize("version", [1, 2])
def test_impossible_sums_are_refused_though_the_checksum_matches(version, wrong):
    saved = json.loads((FIXTURES / f"version_{version}_normal_equation.json").read_text())
    answered = []
    for i, row in enumerate(saved["sums"]):
        for j in range(len(row)):
            forged = copy.deepcopy(saved)
            forged["sums"][i][j] = wrong
            try:
                LinearRegression.from_dict(resealed(forged))
            except DataError as error:
                assert "damaged" in str(error)
            else:
                answered.append((i, j))
    # Only a larger sum of squares could belong to other samples.
    assert all(i == j and "f" in wrong for i, j in answered)


@pytest.mark.parametrize(
    "change",
    [
        {"count": 0},
        {"count": 1},
        {"unit": "0x0"},
        {"sums": [["0x1"]]},
        {"feature_names": ["a", "b"]},
    ],
)
def test_a_resealed_file_of_the_wrong_shape_is_refused(change):
    saved = json.loads((FIXTURES / "version_2_normal_equation.json").read_text())
    with pytest.raises(DataError, match="damaged"):
        LinearRegression.from_dict(resealed({**saved, **change}))


def test_version_2_pickles_keep_their_shapes_baselines_and_long_floats():
    numpy = pytest.importorskip("numpy")
    released = opened("version_2_labelled.pickle")
    for models in (released, pickle.loads(pickle.dumps(released))):
        column, table, scaler = models["column"], models["table"], models["scaler"]
        assert (column.coef_.tolist(), column.n_jobs) == ([[4.2]], 2)
        assert column.partial_fit([5.5], [19.8]).predict([0]).shape == (1, 1)
        assert table.predict(sites("ABC").X[:3]) == [1.5, 3.5, 7]
        with pytest.raises(DataError, match="baseline"):
            table.predict(sites(["AA", "B", "C"]).X)
        assert scaler.mean_.dtype == numpy.float64 and scaler.var_ == pytest.approx([1.25 / 16])


def sites(levels):
    rows = [f"{level},{k * k}\n" for k, level in enumerate(list(levels) * 2)]
    return read_table(io.StringIO("site,y\n" + "".join(rows)))


def test_baselines_survive_slices_saving_and_smaller_models():
    X, y, *_ = sites("ABC")
    model = LinearRegression().fit(X[:5], y[:5])
    for same in (model, LinearRegression.from_dict(json.loads(json.dumps(model.to_dict())))):
        for other in ("ACD", ["AA", "B", "C"]):
            with pytest.raises(DataError):
                same.predict(sites(other).X)
        assert same.without("site=B").to_dict()["baselines"] == {"site": "A"}


@pytest.mark.parametrize("kind", ["json", "pickle"])
def test_version_3_opens_whole_and_goes_on_fitting(kind):
    model = opened(f"version_3_gradient_descent.{kind}")
    assert model.coef_ == [[pytest.approx(4.2)], [pytest.approx(-2)]]
    assert model.for_target(1).costs_ and model.feature_names_in_ == ["dose"]
    assert not hasattr(
        model.remove(DOSES, [[r, -2 * d] for d, r in zip(DOSES, RESPONSES)]), "coef_"
    )
