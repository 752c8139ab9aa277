"""A closer look at the terms: which of them repeat each other, and (XᵀX)⁻¹ on the rest.

A fit comes here only if it may be redundant. The statistics always do, for that inverse.

means       combinations of columns, and their exact means, variances and rounding
analysis    the rule for redundancy, and what applying it gives: the rank and (XᵀX)⁻¹
few_terms   that rule on exact numbers, by the lesson's elimination. `hard/` has it for many terms
unknown     what is then unknown, and what to tell the user
possible    could real samples have left these sums?
"""
