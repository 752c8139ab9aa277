"""What redundant samples leave unknown: some coefficients, and the prediction at some rows."""

from ..aliases import Any, Matrix, Optional
from ..arithmetic.exact import ratio
from ..arithmetic.rational import Rational
from ..runtime import load, sumprod
from .means import Combination, column, total_weight, variance


class Relation:
    """A combination of the columns that is zero in every sample, but for rounding.

    Its mean square is at most `allowance`.
    """

    def __init__(self, combination: Combination, allowance: Rational) -> None:
        self.combination, self.allowance = combination, allowance

    def columns(self) -> set[int]:
        """Those that have any weight in it."""
        combination = self.combination
        return {j for j, weight in zip(combination.columns, combination.numerators) if weight}


class Unknown:
    """What the relations in an `Analysis` leave undetermined.

    `coefficients` are the columns whose coefficients cannot be known, where 0 is the intercept.
    Each of them but the intercept is either `constant`, or `tied` to some others.
    """

    def __init__(self, analysis: Any) -> None:
        self.analysis = analysis
        self.constant: set[int] = set()
        self.tied: set[int] = set()
        self.coefficients: set[int] = set()
        for relation in analysis.constants:
            # A constant's relation was not fitted, so none of its weights is down to rounding.
            involved = relation.columns()
            self.coefficients |= involved
            if len(involved - {0}) == 1:
                self.constant |= involved - {0}
            else:
                self.tied |= involved
        for relation in analysis.relations:
            self.tied |= self.needed_by(relation)
        self.coefficients |= self.tied

    def needed_by(self, relation: Relation) -> set[int]:
        """The columns that a relation cannot do without.

        What the other columns leave of column j has a mean square of 1 / (m · (XᵀX)⁻¹ⱼⱼ). If its
        weight makes no more of that than the allowance, the other columns could stand in for it.
        """
        v, diagonal = relation.combination, self.analysis.inverse().diagonal
        allowance = relation.allowance * v.denominator**2 * total_weight(self.analysis.sums)
        return {j for j, v_j in zip(v.columns, v.numerators) if allowance * diagonal[j] < v_j**2}

    def describe(self, feature_names: Optional[list[str]]) -> str:
        """Which terms are redundant, what was done about it, and what to do."""
        sums, intercept = self.analysis.sums, self.analysis.intercept
        if feature_names:
            feature_names = list(map(load("text").printable, feature_names))
        names = term_names(feature_names, sums.degrees)
        count = len(names) - (not intercept)
        text = f"The rank is {self.analysis.rank()} of {count}."
        if sums.count < count:
            text += f" There are too few samples ({sums.count})."
        if self.constant:
            text += f" Constant, so given slope 0: {_listed(self.constant, names)}."
        if self.tied:
            text += f" Redundant, so sharing their effect: {_listed(self.tied, names)}."
        text += " Remove a column or add samples to determine every coefficient."
        return text + self.how_to_keep_last_digits()

    def how_to_keep_last_digits(self) -> str:
        """Advice, if some column was taken as constant though its last digits vary."""
        if not any(variance(self.analysis.sums, column(j)) for j in self.constant):
            return ""
        return (
            " Floats that vary only in their last digits count as constant. If those digits are"
            " real, subtract a base from the column, or give ints."
        )

    def rows_that_break(self, terms: Matrix) -> list[int]:
        """The places of the rows that break a relation. Each row's terms are z / z₀.

        Rounding may leave as much in one row as in all the samples, and more in a row far from
        them. Its leverage tells how far it is.
        """
        analysis, broken = self.analysis, set()
        m, weight = analysis.sums.count, total_weight(analysis.sums)
        for relation in analysis.constants + analysis.relations:
            v = relation.combination
            top, bottom = ratio(4 * relation.allowance * v.denominator**2)
            for i, z in enumerate(terms):
                gap = sumprod(v.numerators, [z[j] for j in v.columns])
                square, allowance = gap * gap * bottom, top * z[0] * z[0]
                if square > allowance * m and i not in broken:
                    far = weight * analysis.inverse().leverage(z) if top else Rational(0)
                    if (far + m) * allowance < square:
                        broken.add(i)
        return sorted(broken)

    def describe_rows(self, places: list[int]) -> str:
        """What to say of the rows that break a relation."""
        others = f" So do {len(places) - 1} more." if len(places) > 1 else ""
        return (
            f"Row {places[0] + 1} breaks a relation between the redundant columns that held in"
            f" every sample, so the data says nothing of it.{others} Refit without the redundant"
            " columns, or with samples like that row."
        )


def term_names(names: Optional[list[str]], degrees: list[int]) -> list[str]:
    """The intercept, then each power of each feature.

    >>> term_names(["size", "age"], [2, 1])
    ['intercept', 'size', 'size^2', 'age']
    """
    found = ["intercept"]
    for f, degree in enumerate(degrees):
        name = names[f] if names else f"column{f + 1}"
        found += [name] + [f"{name}^{k}" for k in range(2, degree + 1)]
    return found


def _listed(columns: set[int], names: list[str]) -> str:
    return ", ".join(names[j] for j in sorted(columns))
