"""The examples on one page need NumPy, which a plain test run does not install."""

import importlib.util

collect_ignore = [] if importlib.util.find_spec("numpy") else ["arrays.md"]
