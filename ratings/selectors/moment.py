"""One request reads one moment of the data, so it need ask each small question only once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from ratings.models.storage import consistent

P = ParamSpec("P")
T = TypeVar("T")
_answers: ContextVar[dict[Any, Any] | None] = ContextVar("answers", default=None)


@contextmanager
def reading() -> Iterator[None]:
    """Inside another, it shares that one's moment and answers."""
    token = _answers.set({} if _answers.get() is None else _answers.get())
    try:
        with consistent():
            yield
    finally:
        _answers.reset(token)


def asked_once(selector: Callable[P, T]) -> Callable[P, T]:
    """Inside `reading`, callers share the answer, so they must not change it."""

    @wraps(selector)
    def remembering(*args: P.args, **kwargs: P.kwargs) -> T:
        answers, key = _answers.get(), (selector, args, *kwargs.items())
        if answers is None:
            return selector(*args, **kwargs)
        if key not in answers:
            answers[key] = selector(*args, **kwargs)
        return answers[key]

    return remembering
