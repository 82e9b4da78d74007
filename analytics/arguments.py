"""A plain message for an argument of the wrong type, in place of a failure deep in the package.

Arguments are looked at only once a call has failed. So a call that works is never refused, such
as one with a number for an athlete's id, and it costs nothing.
"""

import inspect
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import wraps
from os import PathLike
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, Unpack, get_args, get_origin

from analytics.errors import DominorankError
from analytics.language import N_, _

_WORDS: dict[object, str] = {
    str: N_("text"),
    int: N_("a whole number"),
    float: N_("a number"),
    bool: "True, False",
    NoneType: "None",
    date: N_("a date"),
    **dict.fromkeys((Path, PathLike), N_("a path")),
    Callable: N_("a function"),
    **dict.fromkeys((list, Sequence, Iterable), N_("a list")),
    **dict.fromkeys((dict, Mapping), N_("a dict")),
}


class ArgumentError(DominorankError, TypeError):
    pass


def checked(public: Any) -> Any:
    """A public function, or a class with all of its public methods."""
    if inspect.isclass(public):
        for owner in (one for one in public.__mro__ if one.__module__.startswith("analytics.")):
            for name, member in list(vars(owner).items()):
                if inspect.isfunction(member) and (name == "__init__" or name[0] != "_"):
                    setattr(owner, name, checked(member))
    if not inspect.isfunction(public) or hasattr(public, "checked"):
        return public

    @wraps(public)
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            return public(*arguments, **keywords)
        except DominorankError:
            raise
        except Exception:
            if fault := _fault(public, arguments, keywords):
                raise ArgumentError(fault) from None
            raise

    call.checked = True  # type: ignore[attr-defined]
    return call


def _fault(function: Any, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> str:
    signature = inspect.signature(function)
    try:
        given = signature.bind(*arguments, **keywords).arguments
    except TypeError:
        return ""  # Python's own message names the missing or unknown argument.
    for name, value, annotation in _annotated(given, signature):
        if not _fits(value, annotation):
            return _(
                "'{argument}' cannot be {value}. It takes: {kinds}.",
                argument=name,
                value=f"{reprlib.repr(value)} ({type(value).__name__})",
                kinds=", ".join(dict.fromkeys(map(_named, _alternatives(annotation)))),
            )
    return ""


def _annotated(
    given: Mapping[str, Any], signature: inspect.Signature
) -> Iterator[tuple[str, Any, Any]]:
    """The name, value and declared type of each argument."""
    for name, value in given.items():
        parameter = signature.parameters[name]
        annotation = Any if parameter.annotation is parameter.empty else parameter.annotation
        if get_origin(annotation) is Unpack:
            declared = get_args(annotation)[0].__annotations__
            yield from ((key, one, declared.get(key, Any)) for key, one in value.items())
        elif parameter.kind is parameter.VAR_POSITIONAL:
            yield from ((name, one, annotation) for one in value)
        elif parameter.kind is not parameter.VAR_KEYWORD:
            yield name, value, annotation


def _alternatives(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _fits(value: object, annotation: Any) -> bool:
    for one in _alternatives(annotation):
        kind, inner = get_origin(one) or one, get_args(one)
        if kind is Literal:
            fits = any(type(value) is type(choice) for choice in inner)
        elif isinstance(value, list | tuple) and kind in (list, Sequence, Iterable) and inner:
            fits = all(_fits(item, inner[0]) for item in value)
        elif kind is Any or not inspect.isclass(kind) or getattr(kind, "_is_protocol", False):
            fits = True  # This type cannot be checked, such as one that is named in quotes.
        else:
            fits = isinstance(value, int | float if kind is float else kind)
        if fits:
            return True
    return False


def _named(annotation: Any) -> str:
    kind, inner = get_origin(annotation) or annotation, get_args(annotation)
    if kind is Literal:
        return ", ".join(map(repr, inner))
    name = _(_WORDS[kind]) if kind in _WORDS else str(getattr(kind, "__name__", kind))
    if kind in (list, Sequence, Iterable) and inner:
        return f"{name} ({', '.join(map(_named, _alternatives(inner[0])))})"
    return name


def as_date(given: date | str) -> date:
    """Notebook parameters cannot be dates, so every date argument may be ISO text."""
    try:
        return date.fromisoformat(given) if isinstance(given, str) else given
    except ValueError as error:
        raise DominorankError(
            _("'{text}' is not a date. Write it as year-month-day, like 2025-10-26.", text=given)
        ) from error
