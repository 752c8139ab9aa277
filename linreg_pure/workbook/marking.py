"""The verdict on each function.

A function meets every theorem that names it, and there the lesson supplies the other nine. Where
it calls a function of hers that does not hold, ours stands in. So one slip costs one mark.
"""

import contextlib
import copy
import sys
from types import SimpleNamespace

from ..aliases import Any, Iterator, Optional
from ..errors import LinRegError
from . import report
from .calling import OURS, REFUSED, Call, Endless, Function, Namespace, has_solutions, plain
from .cases import CASES, Cases, Example, filled
from .mistakes import likely_mistake
from .report import BLANK, BORROWED, FAILS, HOLDS, Verdict
from .yardsticks import SLACK, About, Nested

# Of the package, a function may call the other nine, and these.
HELPERS = {"add", "subtract", "scale", "identity", "with_ones", "mean", "variance", "deviation"}


def stand_in(name: str, used: set[str]) -> Function:
    """Our function, for her code to call. As hers would, it gives an array for an array."""

    def ours(*arguments: Any, **named: Any) -> Any:
        used.add(name)
        lists = [value.tolist() if hasattr(value, "tolist") else value for value in arguments]
        result = OURS[name](*lists, **named)
        if isinstance(result, list) and any(hasattr(value, "ndim") for value in arguments):
            return sys.modules["numpy"].array(plain(result))
        return result

    return ours


@contextlib.contextmanager
def standing_in(namespace: Namespace, names: list[str]) -> Iterator[set[str]]:
    """Put ours under those names for a while. Gives the set of those that get called."""
    hers, used = {name: namespace[name] for name in names if name in namespace}, set[str]()
    namespace.update({name: stand_in(name, used) for name in names})
    try:
        yield used
    finally:
        for name in names:
            namespace.pop(name, None)
        namespace.update(hers)


class Trial:
    """One theorem, aimed at one function. `calls` has every call that it has made."""

    def __init__(self, name: str, function: Function, namespace: Namespace, cases: Cases) -> None:
        self.name, self.function, self.namespace, self.cases = name, function, namespace, cases
        self.calls: list[Call] = []

    def _call(self, *arguments: Nested) -> Nested:
        call = Call(self.name, self.function, list(arguments), self.namespace)
        self.calls.append(call)
        assert not call.has_changed_its_arguments
        if call.run.error:
            raise ValueError if call.answer is REFUSED else AssertionError
        return copy.deepcopy(call.answer)

    def wrong_call(self, example: Example) -> Optional[Call]:
        """None if the theorem holds for the example. Otherwise, the call that is to blame."""
        (form, numbers), start = example, len(self.calls)
        subject = SimpleNamespace(**{**OURS, self.name: self._call}, about=About, slack=SLACK)
        try:
            self.cases.theorem(subject, *filled(form, iter(numbers)))
        except Exception:  # a result of the wrong shape can raise anything
            calls = self.calls[start:]
            return next((call for call in calls if not call.gave(call.expected)), calls[-1])
        return None

    def counterexample(self) -> Optional[Call]:
        """The simplest call that breaks the theorem. All examples are tried, as evidence."""
        failures = []
        for example in self.cases.examples:
            if call := self.wrong_call(example):
                failures.append((example, call))
                if isinstance(call.run.error, (Endless, NotImplementedError)):
                    return call
        return self._shrunk(*failures[0]) if failures else None

    def _shrunk(self, example: Example, call: Call) -> Call:
        for simpler in self.cases.simpler(*example):
            if smaller := self.wrong_call(simpler):
                is_endless = isinstance(smaller.run.error, Endless)
                return smaller if is_endless else self._shrunk(simpler, smaller)
        return call

    def borrowed(self) -> list[str]:
        """What it has called of the package, and may not. `<module>` and the like only import."""
        allowed = (HELPERS | set(OURS)) - {self.name}
        called = {name for call in self.calls for name in call.run.borrowed}
        return sorted(name for name in called - allowed if not name.startswith(("<", "__")))


def _by_the_theorems(name: str, function: Function, namespace: Namespace) -> Verdict:
    evidence: list[Call] = []
    for cases in CASES:
        if name not in cases.judges:
            continue
        trial = Trial(name, function, namespace, cases)
        call = trial.counterexample()
        evidence += trial.calls
        if borrowed := trial.borrowed():
            return Verdict(name, BORROWED, f"it calls this package's {borrowed[0]}")
        if call and isinstance(call.run.error, NotImplementedError):
            return Verdict(name, BLANK)
        if call:
            details = report.failure(call, likely_mistake(evidence), cases.theorem.__name__)
            remark = report.NEVER_RETURNS if isinstance(call.run.error, Endless) else ""
            return Verdict(name, FAILS, remark, details)
    return Verdict(name, HOLDS)


def _relying_on(hers: list[str], name: str, function: Function, namespace: Namespace) -> Verdict:
    with standing_in(namespace, [other for other in OURS if other not in [name, *hers]]) as used:
        verdict = _by_the_theorems(name, function, namespace)
    if used and verdict.state == HOLDS:
        ours = " and ".join(other for other in OURS if other in used)
        return verdict._replace(remark=f"with our {ours} in place of yours")
    return verdict


def judge(name: str, function: Any, namespace: Namespace, holding: list[str]) -> Verdict:
    """The verdict on a function. `holding` names those of hers that it may rely on."""
    if not __debug__:
        raise LinRegError("The theorems are assertions, which -O turns off. Run without it.")
    if not callable(function):
        return Verdict(name, BLANK, "there is no function of this name")
    if has_solutions(getattr(function, "__module__", None)):
        return Verdict(name, BORROWED, "it is imported from this package")
    verdict = _relying_on(holding, name, function, namespace)
    # One of hers may hold and still not suit this one, as when it gives tuples for lists.
    if verdict.state == FAILS and holding:
        on_its_own = _relying_on([], name, function, namespace)
        return on_its_own if on_its_own.state == HOLDS else verdict
    return verdict


def judge_all(namespace: Namespace, known: list[Verdict]) -> Iterator[Verdict]:
    """The verdicts in the book's order, after those that are known."""
    verdicts = list(known)
    for name in list(OURS)[len(known) :]:
        verdicts.append(judge(name, namespace.get(name), namespace, report.holding(verdicts)))
        yield verdicts[-1]
