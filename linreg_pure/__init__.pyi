# What type checkers and editors see of the names that __init__.py loads on first use.
from .descent import gradient_descent as gradient_descent
from .errors import ConvergenceError as ConvergenceError
from .errors import DataError as DataError
from .errors import DivergenceError as DivergenceError
from .errors import LinRegError as LinRegError
from .errors import NotFittedError as NotFittedError
from .errors import SingularMatrixError as SingularMatrixError
from .estimator.regression import LinearRegression as LinearRegression
from .explain import explain_descent as explain_descent
from .explain import explain_inverse as explain_inverse
from .explain import explain_normal_equation as explain_normal_equation
from .files.table import read_table as read_table
from .model import cost as cost
from .model import gradient as gradient
from .model import hypothesis as hypothesis
from .normal import normal_equation as normal_equation
from .normal import normal_equation_pinv as normal_equation_pinv
from .plots import animate_descent as animate_descent
from .plots import plot_contours as plot_contours
from .plots import plot_costs as plot_costs
from .plots import plot_fit as plot_fit
from .plots import plot_learning_rates as plot_learning_rates
from .plots import plot_qq as plot_qq
from .plots import plot_residuals as plot_residuals
from .runtime import RedundancyWarning as RedundancyWarning
from .scaling import StandardScaler as StandardScaler

__version__: str
