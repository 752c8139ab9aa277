"""Fits a synthetic table on a Dask cluster: one model for each partition, added together."""

import operator

import dask.bag
import dask.dataframe
import numpy
import pandas
from dask.distributed import Client, LocalCluster

from linreg_pure import LinearRegression


def fit_part(part, features, target):
    """A list of one model. `partial_fit` does not solve, so a part may be small, or empty."""
    return [LinearRegression().partial_fit(part[features], part[target])]


def fit_in_parts(table, features, target):
    """The model of a Dask DataFrame. Only the sums travel, whatever the number of rows."""
    models = [dask.delayed(fit_part)(part, features, target) for part in table.to_delayed()]
    return dask.bag.from_delayed(models).fold(operator.add).compute()


if __name__ == "__main__":
    draw = numpy.random.default_rng(0)
    frame = pandas.DataFrame(draw.normal(size=(10_000, 3)), columns=["a", "b", "noise"])
    frame["y"] = 1 + 2 * frame.a - 3 * frame.b + frame.noise

    cluster = LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster):
        model = fit_in_parts(dask.dataframe.from_pandas(frame, npartitions=8), ["a", "b"], "y")

    whole = LinearRegression().fit(frame[["a", "b"]], frame.y)
    print(model.coef_.round(1), "The bits of one fit:", model.to_dict() == whole.to_dict())
