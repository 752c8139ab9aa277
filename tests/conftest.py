"""Hypothesis profiles, the folder of reference data, and the two ways of a fit."""

import os
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import HealthCheck, Phase, settings

from linreg_pure.estimator import fit, rows

_common = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("quick", max_examples=60, derandomize=True, database=None, **_common)
settings.register_profile("deep", max_examples=2000, derandomize=False, **_common)
settings.register_profile("first-failure", settings.get_profile("quick"), phases=[Phase.generate])
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    folder = os.environ.get("LINREG_PURE_DATA")
    if not folder:
        pytest.skip("LINREG_PURE_DATA does not name a folder of reference data")
    return Path(folder)


@pytest.fixture(scope="module", params=["the usual way", "by blocks and Cholesky"])
def each_way(request):
    """Runs a module's tests twice: as users would, and with the code for large problems.

    Small tests would never get past the usual way: row by row, and exact elimination.
    """
    if request.param == "the usual way":
        with mock.patch.object(rows, "FEW_ROWS", 16):  # as on a board
            yield
    else:
        with mock.patch.object(rows, "FEW_ROWS", 0), mock.patch.object(fit, "MOST_COEFFICIENTS", 0):
            yield
