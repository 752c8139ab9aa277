"""Correct digits on NIST's sets, beside the peers: python -m tests.benchmarks.accuracy FOLDER"""

import sys
import warnings
from pathlib import Path

import numpy
import sklearn
import sklearn.linear_model
import statsmodels.api

from linreg_pure import LinearRegression

from ..nist import SETS, Certified, digits


def row(case):
    """The worst coefficient's digits for each library, then those of our standard errors."""
    powers = numpy.array([[x**k for x in r for k in range(1, case.degree + 1)] for r in case.X])
    design = numpy.column_stack([numpy.ones(len(powers)), powers]) if case.intercept else powers
    ours = LinearRegression(degree=case.degree, fit_intercept=case.intercept).fit(case.X, case.y)
    scikit = sklearn.linear_model.LinearRegression(fit_intercept=case.intercept).fit(powers, case.y)
    answers = [
        numpy.linalg.lstsq(design, case.y, rcond=None)[0],
        [scikit.intercept_] * case.intercept + list(scikit.coef_),
        statsmodels.api.OLS(case.y, design).fit(method="qr").params,
        ours.summary().coef,
    ]
    return [digits(a, case.coef) for a in answers] + [digits(ours.summary().std_err, case.std_err)]


def main(folder):
    warnings.simplefilter("ignore")  # the peers warn about the conditioning
    table = {name: row(Certified(Path(folder), name)) for name in SETS}
    table["Worst"] = [min(column) for column in zip(*table.values())]
    print(
        f"| Set | NumPy {numpy.__version__} `lstsq` | scikit-learn {sklearn.__version__} |"
        f" statsmodels {statsmodels.__version__}, QR | linreg_pure | its standard errors |"
    )
    print("|---" * 6 + "|")
    for name, values in table.items():
        print(f"| {name} | " + " | ".join(f"{value:.1f}" for value in values) + " |")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__))
