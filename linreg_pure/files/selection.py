"""Which columns of a file to use, and how: as the flags say, and otherwise as the survey shows."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple, Optional, TextIO

from ..errors import DataError, brief
from .cells import is_gap, key
from .columns import Column, Dates, Levels
from .dates import ISO, days, looks_like_a_date
from .design import Design
from .sheet import Choice, Sheet
from .source import Flags
from .survey import MAX_LEVELS, numbers_column, survey
from .terms import Term, columns_in, factors, parse, spelled


class Request(NamedTuple):
    """What the user has said about the model."""

    target: Optional[Choice]
    features: Sequence[Choice]
    weights: Optional[Choice]
    categorical: Sequence[Choice]
    intercept: bool

    def sheet_of(self, file: TextIO, flags: Flags) -> Sheet:
        named = [self.target, *self.features]
        return Sheet(file, flags, [str(choice) for choice in named if choice is not None])


class Selection:
    """The `design` for a file, with a note for each decision made on the way."""

    def __init__(self, sheet: Sheet, request: Request) -> None:
        self.sheet, self.notes = sheet, list[str]()
        self._as_levels = {sheet.index(choice) for choice in request.categorical}
        features = [self._parse(choice) for choice in request.features]
        weights = None if request.weights is None else self._parse(request.weights)
        target = None if request.target is None else self._parse(request.target)
        named = self._indices(*features, target, weights) if features and target else None
        self._surveys = survey(sheet, named or range(sheet.width), self._as_levels)
        self._dates = self._find_dates()

        target = target or self._last_column(weights)
        for role, term in (("target", target), ("weights", weights)):
            for j in filter(self._is_text, self._indices(term)):
                raise self._no_numbers(j, role)
        features = features or self._usable_columns(target, weights)
        self._check_features(features, target)
        used = self._indices(*features, target, weights)
        columns = {sheet.names[j]: self._column(j) for j in used}
        self.design = Design(
            columns, features, target, weights, sheet.flags.missing, request.intercept
        )

    def _parse(self, choice: Choice) -> Term:
        def name_of(text: str) -> Optional[str]:
            j = self.sheet.find(text)
            return None if j is None else self.sheet.names[j]

        if isinstance(choice, str) and (term := parse(choice, name_of)):
            return term
        if isinstance(choice, str) and set(choice) & set("(^:*/+"):
            raise DataError(
                f"{brief(choice)} is neither a column nor a term, such as log(x), sqrt(x), x^2,"
                f" x^-1 or a:b. The columns are: {', '.join(self.sheet.names)}."
            )
        return self.sheet.names[self.sheet.index(choice)]

    def _indices(self, *terms: Optional[Term]) -> list[int]:
        return [self.sheet.names.index(name) for name in columns_in(*terms)]

    # What a column is

    def _find_dates(self) -> dict[int, Optional[str]]:
        """The columns that are mostly dates, each with its format, or None if that is unknown."""
        given, dates = self.sheet.flags.date_format, dict[int, Optional[str]]()
        for j, found in self._surveys.items():
            texts = [] if j in self._as_levels else list(found.spellings)[:MAX_LEVELS]
            texts = list(filterfalse(is_gap, texts))
            if 2 * sum(map(looks_like_a_date, texts)) > len(texts) and not found.is_numeric():
                dates[j] = None
            for spelling in filter(None, (ISO, given)):
                if 2 * sum(days(text, spelling) is not None for text in texts) > len(texts):
                    dates[j] = spelling
        if given and not any(dates.values()):
            raise DataError(f"No column in use has dates like {given}. Check --date-format.")
        return dates

    def _holds_numbers(self, j: int) -> bool:
        return self._surveys[j].is_numeric() and j not in self._as_levels

    def _is_text(self, j: int) -> bool:
        return not self._holds_numbers(j) and not self._dates.get(j)

    def _is_aside(self, j: int) -> bool:
        """Whether a column is remarks or a sum at the side: mostly empty, and text or unnamed."""
        found = self._surveys[j]
        unnamed = self.sheet.has_header and not self.sheet.layout.headings[j]
        return found.is_sparse() and (unnamed or not found.is_numeric())

    def _why_unusable(self, j: int) -> Optional[str]:
        found, count = self._surveys[j], len(self._surveys[j].levels(j in self._as_levels))
        if found.is_empty() and not (count > 1 and j in self._as_levels):
            return "is empty"
        if not self._is_text(j):
            return None
        if count > MAX_LEVELS:
            return f"is text with over {MAX_LEVELS} different values"
        if count == 1 and len(found.spellings) > 1:
            return "is the same text, but for letter case or NA (see --categorical)"
        return "is the same text in every row" if count == 1 else None

    def _why_unwanted(self, j: int) -> Optional[str]:
        """Why a column that could be used is left out by default."""
        sheet, found = self.sheet, self._surveys[j]
        if j in self._as_levels or (sheet.flags.date_format and self._dates.get(j)):
            return None
        if self._is_aside(j):
            return "is mostly empty. See --features"
        if found.is_numeric():
            identifier = found.is_identifier(sheet.layout.headings[j], j, sheet.has_header)
            alone = not sheet.has_header and sheet.width == 2
            return "is an index or identifier. See --features" if identifier and not alone else None
        count, cells = len(found.levels()), found.rows - found.blanks
        if count < cells and count <= min(max(10, cells / 2), MAX_LEVELS):
            return None
        if j in self._dates:
            return "holds dates. See --features"
        return "is text that differs from row to row, like an identifier. See --features"

    def _column(self, j: int) -> Column:
        found, name = self._surveys[j], self.sheet.names[j]
        if spelling := self._dates.get(j):
            self.notes.append(f"{name} is read as days since 1970-01-01. See --categorical.")
            return Dates(name, spelling)
        if self._holds_numbers(j):
            return numbers_column(self.sheet, j, self._surveys, self.notes)
        levels = found.levels(j in self._as_levels)
        if len(set(map(key, found.spellings))) < len(found.spellings) and j not in self._as_levels:
            self.notes.append(
                f"In {name}, levels that differ only in case or a last dot count as one."
                " --categorical keeps them apart."
            )
        return Levels(name, levels)

    # The defaults

    def _last_column(self, weights: Optional[Term]) -> Term:
        names = self.sheet.names
        filled = [j for j, s in self._surveys.items() if not (s.is_empty() or self._is_aside(j))]
        j = max((j for j in filled if names[j] != weights), default=len(names) - 1)
        if j in self._indices(weights) and len(filled) > 2:
            raise DataError(f"The weights use the last column, {names[j]!r}. Name the --target.")
        if not self._holds_numbers(j):
            raise self._no_numbers(j, "target")
        self.notes.append(f"The target is the last column, {names[j]}. See --target.")
        return names[j]

    def _usable_columns(self, target: Term, weights: Optional[Term]) -> list[Term]:
        names = self.sheet.names
        others = [
            j for j in self._surveys if j not in self._indices(target) and names[j] != weights
        ]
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
                f"No column is left to predict {spelled(target)!r} from. Name some with"
                f" --features, or check --delimiter and --date-format. {' '.join(left_out)}".strip()
            )
        self.notes += left_out
        return [names[j] for j in chosen]

    # Refusals

    def _no_numbers(self, j: int, role: str) -> DataError:
        names, example = self.sheet.names, brief(self._surveys[j].example())
        return DataError(
            f"For the {role}, {names[j]!r} holds no numbers but {example}. Name a column with"
            f" --{role}, or check --delimiter. The columns are: {', '.join(names)}."
        )

    def _check_features(self, features: list[Term], target: Term) -> None:
        distinct = {tuple(sorted(map(spelled, factors(term)))) for term in features}
        shared = set(self._indices(target)) & set(self._indices(*features))
        if shared or len(distinct) < len(features):
            raise DataError(
                f"A term is used twice, and the target is {spelled(target)!r}. Name each once"
                " among --target and --features."
            )
        for j in self._indices(*features):
            name = self.sheet.names[j]
            if self._is_text(j) and j in self._dates:
                raise DataError(
                    f"The column {name!r} holds dates such as {brief(self._surveys[j].example())}."
                    " Give their spelling, as in --date-format %d/%m/%Y or %m/%d/%Y, or read them"
                    " as levels with --categorical."
                )
            if reason := self._why_unusable(j):
                raise DataError(f"The column {name!r} {reason}. Leave it out of --features.")
        for factor in (f for term in features for f in factors(term) if not isinstance(f, str)):
            for j in filter(self._is_text, self._indices(factor)):
                name = self.sheet.names[j]
                raise DataError(
                    f"{spelled(factor)} needs numbers, and {name!r} is text. Use it plain."
                )
