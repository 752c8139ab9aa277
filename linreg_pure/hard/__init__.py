"""Fits that exact elimination does not suit: many terms, ridge, and redundant powers.

They work on rounded numbers, and correct the result with the exact sums until it is certain.

many_terms   the way through this folder
problem      the cost and its gradient, on standardised terms
powers       the terms of a feature whose degree is above 1
working      the numbers to work in: floats, or as many digits as are needed
resolution   how close to a number must a result be, to be that number?
cholesky     H = LLᵀ, and solving with it
factor       which terms are redundant, and H⁻¹ on the others
solving      θ, to the last digit
shortest     which θ, if many fit equally
"""
