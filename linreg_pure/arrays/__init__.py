"""Arrays, frames and scikit-learn. A board never loads this."""
