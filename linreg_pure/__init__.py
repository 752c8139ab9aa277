"""Linear regression in pure Python, written to be read.

Start with these two folders. Each folder's `__init__.py` lists its files.

    lesson       the formulas, and nothing else
    estimator    LinearRegression: check the rows, sum exactly, eliminate, round once

A fit turns off to these only when it has to:

    blocks       more than a few rows, weights, or other containers, which `checked` reads
    redundancy   a closer look at the terms: which repeat each other, and (XᵀX)⁻¹ on the rest
    hard         many terms, or ridge
    descending   gradient descent
    keeping      saving, exporting, and taking samples out
    statistics   errors, intervals, tests and diagnostics: the lesson's second part
    arrays       NumPy, frames and scikit-learn

Beside this file, `vector`, `matrix`, `model`, `descent`, `scaling` and `normal` are the lesson's
public forms: with `guarded`, they check the input and choose numbers that keep the digits.
`arithmetic` has those numbers. `plots`, `explain`, `files`, `cli` and `workbook` are the tools.

>>> from linreg_pure import LinearRegression
>>> LinearRegression().fit([1, 2, 3], [3, 5, 7]).predict([10])
[21.0]
"""

__version__ = "3.0.0"

# Each module, and the names that it gives to the package. They are loaded on first use, so that
# a board holds only the code that it runs.
_HOMES = """
lesson
vector
matrix
model  hypothesis cost gradient
descent  gradient_descent
scaling  StandardScaler
normal  normal_equation normal_equation_pinv
errors  LinRegError DataError SingularMatrixError NotFittedError
errors  ConvergenceError DivergenceError
runtime  RedundancyWarning
estimator.regression  LinearRegression
explain  explain_inverse explain_normal_equation explain_descent
plots  plot_costs plot_learning_rates plot_fit plot_residuals plot_contours animate_descent
plots  plot_qq
files.table  read_table"""


def __getattr__(name: str) -> object:
    from .runtime import MICROPYTHON, load  # not at the top: the bare lesson needs none of it

    public = []
    for line in _HOMES.strip().split("\n"):
        home, *names = line.split()
        if name == home or name in names:
            module = load(home)
            globals()[name] = found = module if name == home else getattr(module, name)
            return found
        public += names
    if name == "__all__":
        return public[:-1] if MICROPYTHON else public  # reading files needs CPython
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> object:
    return __getattr__("__all__")
