"""The code under test. A theorem that takes `subject` runs once on each form of the lesson."""

from types import SimpleNamespace

import pytest

import linreg_pure as public
from linreg_pure.lesson import descent, matrix, model, normal, scaling, vector

pytest.register_assert_rewrite("linreg_pure.workbook.core_theorems")  # to show a failure's values


def public_descent(X, y, learning_rate, iterations):
    return public.gradient_descent(X, y, learning_rate=learning_rate, iterations=iterations).theta


def functions_of(vector, matrix, model, normal, gradient_descent, standardise):
    return SimpleNamespace(
        # The package is exact on Fractions, so the theorems allow it nothing.
        about=lambda exact: exact,
        slack=0,
        dot=vector.dot,
        transpose=matrix.transpose,
        matmul=matrix.matmul,
        inverse=matrix.inverse,
        hypothesis=model.hypothesis,
        cost=model.cost,
        gradient=model.gradient,
        gradient_descent=gradient_descent,
        standardise=standardise,
        normal_equation=normal.normal_equation,
        # The core theorems use none of those below.
        rank=matrix.rank,
        pinv=matrix.pinv,
        normal_equation_pinv=normal.normal_equation_pinv,
    )


SUBJECTS = {
    "bare": functions_of(
        vector, matrix, model, normal, descent.gradient_descent, scaling.standardise
    ),
    "public": functions_of(
        public.vector,
        public.matrix,
        public,
        public,
        public_descent,
        lambda X: public.StandardScaler().fit_transform(X),
    ),
}


@pytest.fixture(scope="session", params=SUBJECTS)
def subject(request):
    return SUBJECTS[request.param]
