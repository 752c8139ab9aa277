"""Linear regression in pure Python, written to be read.

The lesson is in this folder. Read it in this order: vector, matrix, model, descent,
scaling, normal. Then `estimator/` makes it right on any data, and `desk/` adds files,
plots and the command line. `support/` holds the checks that all three lean on.

>>> from linreg_pure import LinearRegression
>>> LinearRegression().fit([1, 2, 3], [3, 5, 7]).predict([10])
[21.0]
"""

__version__ = "1.0.0"

# A name is loaded on first use, so that a board holds only the code that it runs.
_HOMES = {
    "hypothesis": "model",
    "cost": "model",
    "gradient": "model",
    "gradient_descent": "descent",
    "StandardScaler": "scaling",
    "normal_equation": "normal",
    "normal_equation_pinv": "normal",
    "LinearRegression": "estimator.regression",
    "read_table": "desk.table",
    "plot_costs": "desk.plots",
    "plot_learning_rates": "desk.plots",
    "plot_fit": "desk.plots",
    "plot_residuals": "desk.plots",
    "plot_contours": "desk.plots",
    "LinRegError": "errors",
    "DataError": "errors",
    "SingularMatrixError": "errors",
    "ConvergenceError": "errors",
    "DivergenceError": "errors",
    "NotFittedError": "errors",
    "RedundancyWarning": "support.runtime",
}
_MODULES = ("vector", "matrix", "model", "descent", "scaling", "normal", "errors")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .descent import gradient_descent as gradient_descent
    from .desk.plots import plot_contours as plot_contours
    from .desk.plots import plot_costs as plot_costs
    from .desk.plots import plot_fit as plot_fit
    from .desk.plots import plot_learning_rates as plot_learning_rates
    from .desk.plots import plot_residuals as plot_residuals
    from .desk.table import read_table as read_table
    from .errors import ConvergenceError as ConvergenceError
    from .errors import DataError as DataError
    from .errors import DivergenceError as DivergenceError
    from .errors import LinRegError as LinRegError
    from .errors import NotFittedError as NotFittedError
    from .errors import SingularMatrixError as SingularMatrixError
    from .estimator.regression import LinearRegression as LinearRegression
    from .model import cost as cost
    from .model import gradient as gradient
    from .model import hypothesis as hypothesis
    from .normal import normal_equation as normal_equation
    from .normal import normal_equation_pinv as normal_equation_pinv
    from .scaling import StandardScaler as StandardScaler
    from .support.runtime import RedundancyWarning as RedundancyWarning
else:
    __all__ = sorted(_HOMES)

    def __dir__() -> list[str]:
        return __all__

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return __import__(__name__ + "." + name, None, None, [name])
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(__import__(__name__ + "." + _HOMES[name], None, None, [name]), name)
