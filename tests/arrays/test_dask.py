"""A fit spread over worker processes, on a cluster that listens only on loopback."""

import runpy

import pytest

from linreg_pure import LinearRegression

from ..peers import FRAME, SERIES, peer
from ..runtimes.runtimes import ROOT

distributed, dataframe = peer("dask.distributed"), peer("dask.dataframe")


@pytest.fixture(scope="module")
def client():
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, **loopback) as cluster,
        cluster.get_client() as found,
    ):
        yield found


@pytest.mark.parametrize("parts", [1, 7, 40])
def test_any_partition_gives_the_bits_of_one_fit(client, parts):
    fit_in_parts = runpy.run_path(ROOT / "docs/examples/cluster.py")["fit_in_parts"]
    frame = FRAME.assign(price=SERIES).sort_values("a", ignore_index=True)
    table = dataframe.from_pandas(frame, npartitions=parts)
    # The filter leaves the first parts empty.
    model = fit_in_parts(table[table.a > 0], ["a", "b", "c"], "price")
    kept = frame[frame.a > 0]
    whole = LinearRegression().fit(kept[["a", "b", "c"]], kept.price)
    assert model.to_dict() == whole.to_dict()
    assert model.coef_.tobytes() == whole.coef_.tobytes()


def test_a_collection_given_straight_to_fit_is_gathered(client):
    table = dataframe.from_pandas(FRAME.assign(price=SERIES), npartitions=3)
    model = LinearRegression().fit(table[["a", "b", "c"]], table.price)
    assert model.to_dict() == LinearRegression().fit(FRAME, SERIES).to_dict()
