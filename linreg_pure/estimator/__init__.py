"""The lesson's two methods, made right on any data.

Read it in this order: moments (exact sums), cholesky (which columns count, and a rough
inverse), equations (the exact answer), prediction, regression (the class that users see).
The other modules load only when a fit needs them.
"""
