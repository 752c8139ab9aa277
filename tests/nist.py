"""NIST's 11 certified regression sets, and how many digits an answer gets right."""

import math
import re
from fractions import Fraction

SETS = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
SETS += [f"Wampler{k}" for k in range(1, 6)]


class Certified:
    def __init__(self, folder, name):
        lines = (folder / "nist" / f"{name}.dat").read_text().splitlines()
        rows = [[float(cell) for cell in line.split()] for line in lines[60:] if line.strip()]
        values = [line.split() for line in lines[:60] if re.match(r"\s*B\d+\s", line)]
        self.X, self.y = [row[1:] for row in rows], [row[0] for row in rows]
        self.coef, self.std_err = ([Fraction(v[k]) for v in values] for k in (1, 2))
        self.intercept = values[0][0] == "B0"
        self.degree = (len(values) - self.intercept) // len(self.X[0])


def digits(found, certified):
    """−log10 of the worst relative error (absolute, for a certified zero), from 0 to 15."""
    worst = max(abs(Fraction(a) - b) / (abs(b) or 1) for a, b in zip(found, certified))
    return max(0.0, min(15.0, -math.log10(worst))) if worst else 15.0
