"""The right answer to a call, and how close a workbook's floats must come to it."""

from ..lesson.conftest import SUBJECTS

LESSON = SUBJECTS["bare"]
SLACK = 1e-6


class About:
    """Equal to any number or nested list of the same shape that differs only by rounding."""

    def __init__(self, value):
        self.value = value

    def __eq__(self, other):
        if isinstance(self.value, list):
            return isinstance(other, list) and list(map(About, self.value)) == other
        try:
            return abs(other - self.value) <= SLACK * max(1, abs(self.value))
        except TypeError:
            return False


def expected(call):
    """What the lesson gives, exactly where it can. None stands for a singular matrix."""
    try:
        return getattr(LESSON, call.name)(*call.arguments)
    except ValueError:
        return None


def is_right(call):
    if call.is_endless:
        return False
    answer = expected(call)
    if answer is None:
        return call.is_refusal
    return About(answer) == call.result and not call.changed_its_arguments
