"""How a setting is declared: its type, its label, and where its built-in value comes from."""

import ast
import inspect
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cache
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from analytics.language import _

Count = Annotated[int, Field(strict=True, ge=0, le=1_000_000)]
Positive = Annotated[int, Field(strict=True, ge=1, le=1_000_000)]
Signed = Annotated[int, Field(strict=True, ge=-1_000_000, le=1_000_000)]
Switch = Annotated[bool, Field(strict=True)]
Points = Annotated[Decimal, Field(ge=0, le=1_000_000_000, decimal_places=20)]


@dataclass(frozen=True, eq=False)
class Label:
    """A setting in English. `values` has words for the values that need explaining."""

    name: str
    values: Mapping[str | int, str] = field(default_factory=dict)
    meaning: str = ""


@dataclass(frozen=True)
class Basis:
    """Where a setting's built-in value comes from."""

    kind: Literal["article", "series", "ruling", "example", "choice"]
    article: str = ""


def article(number: str) -> Basis:
    """The rule book says so."""
    return Basis("article", number)


def ruling(near: str = "") -> Basis:
    """This project settles what the rule book leaves open, perhaps in the article `near`."""
    return Basis("ruling", near)


def example(near: str = "") -> Basis:
    """It is used until the federation supplies a value of its own."""
    return Basis("example", near)


# No rule at all: a matter of taste, such as a colour.
CHOICE = Basis("choice")


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Section(Strict):
    """One `[table]` of a rulebook. Every field is annotated with its `Basis` and its `Label`.

    The docstring under a field is its meaning, which users read and translators are given.
    """

    @classmethod
    def basis(cls, key: str) -> Basis:
        return next(note for note in cls.model_fields[key].metadata if isinstance(note, Basis))

    @classmethod
    def label(cls, key: str) -> Label:
        label = next(note for note in cls.model_fields[key].metadata if isinstance(note, Label))
        owner = next(one for one in cls.__mro__ if key in inspect.get_annotations(one))
        return replace(label, meaning=_field_docstrings(owner)[key])


@cache
def _field_docstrings(section: type) -> dict[str, str]:
    """pydantic can read these too, but only on import, which would slow every command's start."""
    found = {}
    for pair in pairwise(ast.iter_child_nodes(ast.parse(inspect.getsource(section)).body[0])):
        match pair:
            case ast.AnnAssign(ast.Name(key)), ast.Expr(ast.Constant(str(text))):
                found[key] = " ".join(text.split())
    return found


def each_once(items: tuple[str, ...]) -> tuple[str, ...]:
    if len(set(items)) < len(items):
        raise ValueError(_("each may appear only once"))
    return items
