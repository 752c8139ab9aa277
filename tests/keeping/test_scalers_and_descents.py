"""Scalers and descents that version 1.0.0 pickled still open, whole.

version_1.pickle holds each object, made from synthetic data, beside the plain lists that the same
version got from it. The file is never rewritten.
"""

import pickle
from pathlib import Path

import pytest

from linreg_pure import DataError, StandardScaler


@pytest.fixture
def released():
    return pickle.loads(Path(__file__).with_name("version_1.pickle").read_bytes())


@pytest.mark.parametrize("name", ["floats", "constant", "long ints", "fractions", "named"])
def test_a_scaler_gives_what_it_gave(released, name):
    saved = released["scalers"][name]
    scaler = saved["scaler"]
    assert isinstance(scaler, StandardScaler)
    assert (scaler.mean_, scaler.scale_) == (saved["mean"], saved["scale"])
    assert scaler.transform(saved["rows"]) == saved["scores"]
    assert scaler.inverse_transform(saved["scores"]) == saved["restored"]


def test_a_scaler_remembers_the_names_of_its_columns(released):
    frame = pytest.importorskip("pandas").DataFrame({"rooms": [4], "size": [60.0]})
    saved = released["scalers"]["named"]
    assert saved["scaler"].transform(frame[["size", "rooms"]]).tolist() == saved["scores"]
    with pytest.raises(DataError, match="size.*rooms"):
        saved["scaler"].transform(frame)


@pytest.mark.parametrize("name", ["converged", "fractions"])
def test_a_descent_has_all_that_it_had(released, name):
    saved = released["descents"][name]
    for attribute in ("theta", "costs", "learning_rate", "converged"):
        assert getattr(saved["result"], attribute) == saved[attribute]
    assert saved["result"].path is None
    assert f"steps={len(saved['costs']) - 1}," in repr(saved["result"])
