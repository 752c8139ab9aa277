"""Hypothesis profiles, and the folder of reference data."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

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
