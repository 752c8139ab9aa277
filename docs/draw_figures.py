"""Draws every figure in the docs from the synthetic houses: python -m docs.draw_figures"""

from pathlib import Path

import linreg_pure as lp

DOCS = Path(__file__).parent


def figures():
    X, y, *_ = lp.read_table(DOCS / "examples/houses.csv", "price", ["size"])
    model = lp.LinearRegression().fit(X, y)
    Z = lp.StandardScaler().fit_transform(X)
    hundreds = [size / 100 for (size,) in X]
    return {
        "fit": lp.plot_fit(model, X, y, feature="size (m²)", target="price (thousands)")
        + lp.plot_residuals(model, X, y, target="price"),
        "bowl": lp.plot_contours(hundreds, y, 0.1, 400, title="Descent on the size in 100 m²"),
        "scaling": lp.plot_contours(X, y, None, 50, title="The size in m²")
        + lp.plot_contours(Z, y, 0.3, 50, title="The size standardised"),
        "rates": lp.plot_learning_rates(Z, y, [0.01, 0.3, 2.1]),
    }


if __name__ == "__main__":
    for name, figure in figures().items():
        figure.save(DOCS / "figures" / f"{name}.svg")
