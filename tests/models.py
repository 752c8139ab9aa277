"""What several of the estimator's test files need of a model."""

SOLVERS = ["normal_equation", "gradient_descent"]


def theta(model):
    return [model.intercept_, *model.coef_]
