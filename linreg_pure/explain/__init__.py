"""Worked steps, for the learner's own numbers. The lesson takes the steps; this writes them down.

elimination  the inverse, and the normal equation
descent      gradient descent
numbers      the numbers that the steps are taken on, and how one is written
page         sentences and formulas, as text and as LaTeX
"""

from .descent import explain_descent
from .elimination import explain_inverse, explain_normal_equation

__all__ = ["explain_descent", "explain_inverse", "explain_normal_equation"]
