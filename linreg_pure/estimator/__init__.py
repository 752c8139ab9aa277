"""The lesson's two methods, made right on any data.

Read it in this order: moments (exact sums), cholesky (which columns count, and a rough
inverse), equations (the exact answer), prediction, regression (the class that users see).
samples and fit carry data between those, and fast holds the shortcuts. Descent (iteration),
redundancy, the summary and saving load on first use.
"""
