"""Which columns of a file to use, and how: as the flags say, and otherwise as the survey shows."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Optional, TextIO

from ..errors import DataError, brief
from .cells import Numbers, is_word, key
from .dates import ELAPSED, NO_DATES, Dates, meaning_of
from .design import Design, Levels, Reader, independent_products
from .sheet import Choice, Sheet
from .source import Flags
from .survey import MAX_LEVELS, UNKNOWN, date_format, decimal_mark, survey, which_format
from .terms import Term, columns_in, factors, parse, spelled, unordered


class Request(NamedTuple):
    """What the user has said about the model. `baseline` pairs columns with levels."""

    target: Optional[Choice]
    features: Sequence[Choice]
    weights: Optional[Choice]
    categorical: Sequence[Choice]
    baseline: Sequence[tuple[Choice, str]]
    intercept: bool
    sigma: bool = False  # whether `weights` names the rows' standard errors

    def sheet_of(self, file: TextIO, flags: Flags) -> Sheet:
        named = [self.target, *self.features, self.weights, *self.categorical, *dict(self.baseline)]
        return Sheet(file, flags, [str(choice) for choice in named if choice is not None])


class Selection:
    """What each column of a file is, and the design that follows."""

    def __init__(self, sheet: Sheet, request: Request) -> None:
        self.sheet, self._intercept, self._sigma = sheet, request.intercept, request.sigma
        self._features = [self._parse(choice) for choice in request.features]
        self._weights = None if request.weights is None else self._parse(request.weights)
        target = None if request.target is None else self._parse(request.target)
        self._baselines = {sheet.index(choice): level for choice, level in request.baseline}
        if len(self._baselines) < len(request.baseline):
            raise DataError("--baseline names a column twice. Give one level for each column.")
        self._categorical = {sheet.index(choice) for choice in request.categorical}
        self._categorical |= set(self._baselines) & set(sheet.numeric)

        named = self._indices(*self._features, target, self._weights)
        surveyed = named if self._features and target else range(sheet.width)
        self._surveys = survey(sheet, surveyed, self._categorical)
        self._levels = {j: found.levels() for j, found in self._surveys.items()}
        self._dates = {
            j: spelling
            for j in set(surveyed) - set(self._baselines)
            if (spelling := date_format(sheet, self._surveys[j]))
        }
        numeric = {j for j, found in self._surveys.items() if found.is_numeric()}
        self._numeric = numeric - self._categorical - set(self._dates)
        self._target = target or self._last_column()
        for role, term in (("target", self._target), ("weights", self._weights)):
            for j in filter(self._is_text, self._indices(term)):
                raise self._no_numbers(j, role)

    def is_changed_by(self, seen: dict[str, Counter[str]]) -> bool:
        """Take the levels from the rows that were used. Does that make another design?"""
        is_changed = False
        for name, counts in seen.items():
            j = self.sheet.index(name)
            before, self._levels[j] = self._levels[j], self._surveys[j].levels(among=counts)
            is_unwanted = not self._features and self._why_unwanted(j)
            is_changed = is_changed or before.keys() != self._levels[j].keys() or bool(is_unwanted)
        return is_changed

    def design(self) -> tuple[Design, list[str]]:
        """With a note for each decision that a user would not assume."""
        sheet, notes = self.sheet, list[str]()
        features = self._features or self._usable_columns(notes)
        self._check(features)
        used = self._indices(*features, self._target, self._weights)
        given = sheet.flags.date_format
        if given not in (None, NO_DATES) and not any(j in self._dates for j in used):
            raise DataError(f"No column in use has dates like {given}. Check --date-format.")
        columns = {sheet.names[j]: self._reader(j, notes) for j in used}
        products = independent_products(features, columns, self._intercept)
        missing = sheet.flags.missing
        weights = ["weight", self._weights] if self._sigma else self._weights
        design = Design(columns, features, products, self._target, weights, missing)
        sheet.is_usable = partial(design.can_read, sheet, list(columns))
        for name, level in design.baselines().items():
            if level:
                notes.append(f"{name} becomes indicators; the baseline is {level}.")
        return design, notes

    def _parse(self, choice: Choice) -> Term:
        def name_of(column: Choice) -> Optional[str]:
            j = self.sheet.find(column)
            return None if j is None else self.sheet.names[j]

        if isinstance(choice, str) and (term := parse(choice, name_of)):
            return term
        if (name := name_of(choice)) is None:
            x = self.sheet.names[0]
            raise DataError(
                f"There is no column {brief(choice)}. {self.sheet.listing()} A term is like"
                f' log({x}), sqrt({x}), a:b or "{x}^2", in double quotes because cmd drops a ^.'
            )
        return name

    def _indices(self, *terms: Optional[Term]) -> list[int]:
        return [self.sheet.names.index(name) for name in columns_in(*terms)]

    # What a column is

    def _is_text(self, j: int) -> bool:
        return j not in self._numeric and j not in self._dates

    def _is_aside(self, j: int) -> bool:
        """Whether a column is remarks or a sum at the side: mostly empty, and text or unnamed."""
        found, is_unnamed = self._surveys[j], self.sheet.has_header and not self.sheet.headings[j]
        return 2 * found.blanks > found.rows and (is_unnamed or not found.is_numeric())

    def _why_unusable(self, j: int) -> Optional[str]:
        found, count = self._surveys[j], len(self._levels[j])
        if found.is_empty():
            return "is empty"
        if self._is_text(j) and count > found.max_levels:
            cure = "" if found.is_categorical else " (see --categorical)"
            return f"is text with over {found.max_levels} different values{cure}"
        if self._is_text(j) and count == 1:
            spellings = len(found.spellings) > len(found.levels())
            cure = ", but for letter case or NA (see --categorical)" * spellings
            return "has only one level in the rows that are used" + cure
        return None

    def _why_unwanted(self, j: int) -> Optional[str]:
        """Why a column that could be used is left out by default."""
        sheet, found, levels = self.sheet, self._surveys[j], self._levels[j]
        is_named = j in self._categorical or j in self._baselines
        if is_named or (sheet.flags.date_format and j in self._dates):
            return None
        if self._is_aside(j):
            return "is mostly empty"
        if j in self._numeric:
            is_identifier = found.is_identifier(sheet.headings[j], j, sheet.has_header)
            is_alone = not sheet.has_header and sheet.width == 2
            return "is an index or identifier" if is_identifier and not is_alone else None
        recurring = sum(count for count in levels.values() if count > 1)
        if 2 * recurring >= sum(levels.values()) and len(levels) <= MAX_LEVELS:
            return None
        if j in self._dates:
            return "holds times" if self._dates[j] in ELAPSED else "holds dates"
        return "is text that differs from row to row, like an identifier"

    def _reader(self, j: int, notes: list[str]) -> Reader:
        found, name, flags = self._surveys[j], self.sheet.names[j], self.sheet.flags
        if j in self._numeric:
            return Numbers(name, decimal_mark(self.sheet, j, self._surveys, notes))
        if j in self._dates:
            if (spelling := self._dates[j]) == UNKNOWN:
                raise which_format(self.sheet, j, found)
            notes.append(f"{name} is read as {meaning_of(spelling)}. See --date-format.")
            return Dates(name, spelling, flags.date_start)
        if not found.is_categorical and len(set(map(key, found.spellings))) < len(found.spellings):
            notes.append(
                f"In {name}, levels that differ only in case or a last dot count as one."
                " --categorical keeps them apart."
            )
        levels = sorted(self._levels[j], key=lambda text: (key(text), text))
        if j in self._baselines:
            baseline = Levels(name, levels, strict=False).value_of(self._baselines[j])
            if baseline not in levels:
                raise DataError(
                    f"No row that is used has the level {brief(self._baselines[j])} of {name!r}."
                    f" Give --baseline one of: {', '.join(levels)}."
                )
            levels.sort(key=lambda level: level != baseline)
        return Levels(name, levels, strict=False)

    # The defaults

    def _last_column(self) -> Term:
        names, weights = self.sheet.names, self._weights
        filled = [j for j, s in self._surveys.items() if not (s.is_empty() or self._is_aside(j))]
        j = max((j for j in filled if names[j] != weights), default=len(names) - 1)
        if j in self._indices(weights) and len(filled) > 2:
            raise DataError(f"The weights use the last column, {names[j]!r}. Name the --target.")
        if j not in self._numeric and self._dates.get(j) not in ELAPSED:
            raise self._no_numbers(j, "target")
        return names[j]

    def _usable_columns(self, notes: list[str]) -> list[Term]:
        names, weights, target = self.sheet.names, self._weights, self._indices(self._target)
        others = [j for j in self._surveys if j not in target and names[j] != weights]
        others = [j for j in others if self.sheet.headings[j] or not self._surveys[j].is_empty()]
        reasons = {j: self._why_unusable(j) or self._why_unwanted(j) for j in others}
        chosen = [j for j in others if not reasons[j]]
        dates = [j for j in others if j in self._dates]
        if not chosen and len(dates) == 1:
            chosen = dates
        elif len(chosen) > 1 and not self.sheet.flags.date_format:
            for j in set(dates) & set(chosen):
                del self._dates[j]  # they recur, as a batch's date does, so they are levels
        if len(chosen) > 1 and (shared := set(chosen) & set(self._indices(weights))):
            raise DataError(
                f"The weights use {names[min(shared)]!r}, which may or may not be a feature too."
                " Name the --features."
            )
        left_out = [f"Left out {names[j]}: it {reasons[j]}." for j in others if j not in chosen]
        if not chosen:
            raise DataError(
                f"No column is left to predict {spelled(self._target)!r} from. Name some with"
                f" --features, or check --delimiter and --date-format. {' '.join(left_out)}".strip()
            )
        notes += [note + " See --features." for note in left_out]
        return [names[j] for j in chosen]

    # Refusals

    def _no_numbers(self, j: int, role: str) -> DataError:
        name, example = self.sheet.names[j], next(filter(is_word, self._surveys[j].spellings), "")
        return DataError(
            f"For the {role}, {name!r} holds no numbers but {brief(example)}. Name a column with"
            f" --{role}, or check --delimiter. {self.sheet.listing()}"
        )

    def _check(self, features: list[Term]) -> None:
        names, used = self.sheet.names, self._indices(*features)
        distinct = {unordered(factors(term)) for term in features}
        if set(self._indices(self._target)) & set(used) or len(distinct) < len(features):
            raise DataError(
                f"A term is used twice, and the target is {spelled(self._target)!r}. Name each once"
                " among --target and --features."
            )
        for j in used:
            if reason := self._why_unusable(j):
                raise DataError(f"The column {names[j]!r} {reason}. Leave it out of --features.")
        for j in set(self._baselines) - set(used):
            raise DataError(f"--baseline names {names[j]!r}, which is no feature. See --features.")
        for factor in (f for term in features for f in factors(term) if not isinstance(f, str)):
            for j in filter(self._is_text, self._indices(factor)):
                raise DataError(
                    f"{spelled(factor)} needs numbers, and {names[j]!r} is text. Use it plain."
                )
