"""The ranking settings that are lists of steps, or tables by level or modality."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from analytics.errors import suggestion
from analytics.facts.championship import LEVELS, MODALITIES
from analytics.facts.spellings import Choices
from analytics.language import _
from analytics.rulebook.section import Count, Points, Positive, Strict

_Value = TypeVar("_Value")


class SizeStep(Strict):
    entrants: Positive
    weight: Points


class StrengthStep(Strict):
    top: Positive
    adds: Points


class AgeStep(Strict):
    months: Annotated[Count, Field(le=12_000)] = 0
    days: Annotated[Count, Field(le=365_000)] = 0
    weight: Points

    @model_validator(mode="after")
    def _has_one_age(self) -> Self:
        if bool(self.months) == bool(self.days):
            raise ValueError(_("give each step either months or days, above 0"))
        return self

    @property
    def in_months(self) -> float:
        return self.months + self.days / 30.44

    @property
    def age(self) -> str:
        """As polars writes a period."""
        return f"{self.months}mo" if self.months else f"{self.days}d"


def _ascending(threshold: Callable[[Any], float]) -> AfterValidator:
    def in_order(steps: tuple[Any, ...]) -> tuple[Any, ...]:
        if len(set(map(threshold, steps))) < len(steps):
            raise ValueError(_("two steps start at the same point, so keep one of them"))
        return tuple(sorted(steps, key=threshold))

    return AfterValidator(in_order)


SizeSteps = Annotated[tuple[SizeStep, ...], _ascending(lambda step: step.entrants)]
StrengthSteps = Annotated[tuple[StrengthStep, ...], _ascending(lambda step: step.top)]
AgeSteps = Annotated[tuple[AgeStep, ...], _ascending(lambda step: step.in_months)]


def as_stored(word: str, choices: Choices) -> str:
    """A level or modality as the store spells it: `Mundial` is `world`."""
    word = word.strip().lower()
    return next((value for value, spellings in choices.items() if word in spellings), word)


def _by(table: Mapping[str, _Value], choices: Choices) -> dict[str, _Value]:
    stored = {as_stored(key, choices): value for key, value in table.items()}
    if len(stored) < len(table):
        raise ValueError(_("two of its keys mean the same, so keep one of them"))
    return stored


def _by_modality(table: Mapping[str, _Value]) -> dict[str, _Value]:
    stored = _by(table, MODALITIES)
    for key in stored.keys() - MODALITIES.keys():
        fault = _("'{key}' is not a modality.", key=key)
        raise ValueError(f"{fault} {suggestion(key, MODALITIES)}")
    return stored


ByLevel = Annotated[dict[str, _Value], AfterValidator(lambda table: _by(table, LEVELS))]
ByModality = Annotated[dict[str, _Value], AfterValidator(_by_modality)]
