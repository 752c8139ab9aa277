"""NumPy, frames and scikit-learn. None of them is imported, and a board never loads this.

reading        arrays, frames and sparse matrices as rows
results        lists as arrays or frames, for a caller who gave those
scikit_learn   what its wrappers ask of an estimator
"""
