"""What redundant samples leave unknown: some coefficients, and the prediction at some rows."""

from ..aliases import Any, Optional, Sequence
from ..arithmetic.combination import combine
from ..arithmetic.exact import ratio
from ..arithmetic.rational import Rational
from ..arithmetic.working import exactly
from ..estimator.names import term_names
from ..text import printable
from .factor import Factor
from .means import Relation


def null_vectors(factor: Factor) -> dict[int, dict[int, Rational]]:
    """{j: v} for each redundant term j. Adding v to θ changes no prediction. Zeros are left out."""
    return {
        j: {k: exactly(factor.numbers, weight) for k, weight in enumerate(v) if weight}
        for j, v, _ in factor.redundant
    }


def relations_of(factor: Factor) -> list[Relation]:
    """The relation of each constant term, and of each redundant one."""
    terms, nulls = factor.problem.terms, null_vectors(factor)
    relations = list(factor.problem.constants)
    for j, _, allowance in factor.redundant:
        combination = combine([terms[k] for k in nulls[j]], list(nulls[j].values()))
        relations.append(Relation(combination, exactly(factor.numbers, allowance)))
    return relations


class Unknown:
    """What the samples do not determine: the relations that held in all of them."""

    def __init__(self, factor: Factor) -> None:
        self.factor, self.relations = factor, relations_of(factor)
        self.constant: set[int] = set()  # raw columns
        self.tied: set[int] = set()
        self.coefficients: set[int] = set()  # all that cannot be known; 0 is the intercept
        sensitivities = factor.sensitivities()
        for k, relation in enumerate(self.relations):
            # A constant's relation was not fitted, so none of its weights is down to rounding.
            is_constant = k < len(factor.problem.constants)
            involved = _involved(relation, None if is_constant else sensitivities)
            self.coefficients |= involved
            if is_constant and len(involved - {0}) == 1:
                self.constant |= involved - {0}
            else:
                self.tied |= involved

    def describe(self, feature_names: Optional[list[str]]) -> str:
        """Which terms are redundant, what was done about it, and what to do."""
        problem = self.factor.problem
        names = term_names(feature_names, problem.means.degrees)
        count = len(names) - (not problem.intercept)
        text = f"The rank is {len(self.factor.kept)} of {count}."
        if problem.means.count < count:
            text += f" There are too few samples ({problem.means.count})."
        if self.constant:
            text += f" Constant, so given slope 0: {_listed(self.constant, names)}."
        if self.tied:
            text += f" Redundant, so sharing their effect: {_listed(self.tied, names)}."
        return printable(text + " Remove a column or add samples to determine every coefficient.")

    def rows_that_break(self, terms: Any, leverage: Any) -> list[int]:
        """The places of the rows, among some `TermColumns`, that break a relation.

        Rounding may leave as much in one row as in all the samples, and more in a row far from
        them. `leverage(i)` tells how far row i is.
        """
        means, broken = self.factor.problem.means, set()
        for relation in self.relations:
            combination = relation.combination
            gaps = terms.totals(combination.columns, combination.numerators)
            allowance = 4 * relation.allowance * (terms.denominator * combination.denominator) ** 2
            top, bottom = ratio(allowance * means.count)
            for i in [
                i for i, gap in enumerate(gaps) if gap * gap * bottom > top and i not in broken
            ]:
                if allowance * (means.count + means.total_weight * leverage(i)) < gaps[i] ** 2:
                    broken.add(i)
        return sorted(broken)


def _involved(relation: Relation, sensitivities: Optional[list[Rational]]) -> set[int]:
    """The raw columns that a relation cannot do without.

    Any other has so small a weight in it that the remaining columns could stand in.
    """
    combination = relation.combination
    allowance = relation.allowance * combination.denominator**2
    return {
        j
        for j, weight in zip(combination.columns, combination.numerators)
        if weight and (not sensitivities or allowance * sensitivities[j] ** 2 < weight**2)
    }


def _listed(columns: set[int], names: Sequence[str]) -> str:
    return ", ".join(names[j] for j in sorted(columns))
