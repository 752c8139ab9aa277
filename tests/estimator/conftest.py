"""The estimator has two shortcuts, which most small tests would never get past."""

from unittest import mock

import pytest

from linreg_pure.estimator import rows, small


@pytest.fixture(scope="module", params=["with shortcuts", "without shortcuts"])
def each_way(request):
    """Runs a module's tests twice: as users would, and with the general code alone."""
    if request.param == "with shortcuts":
        with mock.patch.object(rows, "FEW_ROWS", 16):  # as on a board
            yield
    else:
        with mock.patch.object(rows, "FEW_ROWS", 0), mock.patch.object(small, "MOST_TERMS", 0):
            yield
