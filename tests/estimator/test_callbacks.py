"""A signal handler or a timer may call a model while the main program is inside it."""

import sys

from linreg_pure import LinearRegression, LinRegError


def interrupted(call, callback):
    """Run `call`, and `callback` between every two of its bytecodes, as a handler might."""

    def trace(frame, event, argument):
        frame.f_trace_opcodes = True
        callback()  # Python does not trace this
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        call()
    finally:
        sys.settrace(before)


def loaded_model():
    """One that has no more modules to load."""
    return LinearRegression().fit([0, 1, 2], [1, 3, 5]).partial_fit([3], [7], [1]).remove([3], [7])


def test_a_callback_on_another_model_always_works():
    main, other, calls = loaded_model(), loaded_model(), []
    interrupted(
        lambda: main.partial_fit([4], [9]), lambda: calls.append(other.partial_fit([5], [11]))
    )
    assert (main.summary().n, other.summary().n) == (4, 3 + len(calls))
    assert len(calls) > 100


def test_on_the_same_model_each_row_is_counted_or_refused():
    model, outcomes = loaded_model(), []

    def callback():
        try:
            outcomes.append(model.partial_fit([5], [11]) is model)
        except LinRegError as error:
            assert "callback" in str(error)
            outcomes.append(False)

    def work():
        model.partial_fit([4], [9]).partial_fit([6], [13], [1]).remove([0], [1])

    interrupted(work, callback)
    assert model.summary().n == 4 + sum(outcomes) and model.coef_ == [2]
    assert set(outcomes) == {True, False}


def test_a_callback_may_add_rows_at_any_point_of_a_prediction():
    model, calls, found = loaded_model(), [], []
    model.predict([1])
    interrupted(
        lambda: found.extend(model.predict([10])),
        lambda: calls.append(model.partial_fit([5], [11])),
    )
    assert (found, model.summary().n) == ([21], 3 + len(calls))
