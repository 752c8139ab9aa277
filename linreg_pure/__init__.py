"""Linear regression in pure Python, written to be read.

Start in `lesson/`, which has the formulas and nothing else. The six files of the same names in
this folder are their public forms: with `checked/` and `arithmetic/`, they check the input and
choose numbers that keep the digits. `estimator/` fits streams of any length, `files/` reads
tables, `plots/` draws, and `cli/` is the command line.

>>> from linreg_pure import LinearRegression
>>> LinearRegression().fit([1, 2, 3], [3, 5, 7]).predict([10])
[21.0]
"""

__version__ = "2.0.0"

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
files.table  read_table"""


def __getattr__(name: str) -> object:
    from .runtime import MICROPYTHON, compactly  # not at the top: the bare lesson needs none of it

    public = []
    for line in _HOMES.strip().split("\n"):
        home, *names = line.split()
        if name == home or name in names:
            module = compactly(__import__, "linreg_pure." + home, None, None, [name])
            globals()[name] = found = module if name == home else getattr(module, name)
            return found
        public += names
    if name == "__all__":
        return public[:-1] if MICROPYTHON else public  # reading files needs CPython
    raise AttributeError(f"module 'linreg_pure' has no attribute {name!r}")


def __dir__() -> object:
    return __getattr__("__all__")
