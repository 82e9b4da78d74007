"""Dates and choices as a user gives them to a command or a function."""

from datetime import date

from analytics.errors import DominorankError, UnknownNameError
from analytics.facts.spellings import Choices
from analytics.language import _


def as_date(given: date | str) -> date:
    """Notebook parameters cannot be dates, so every date argument may be ISO text."""
    try:
        return date.fromisoformat(given) if isinstance(given, str) else given
    except ValueError as error:
        raise DominorankError(
            _("'{text}' is not a date. Write it as year-month-day, like 2025-10-26.", text=given)
        ) from error


def chosen(noun: str, given: str, choices: Choices) -> str:
    for value, spellings in choices.items():
        if given.lower() in (value, *spellings):
            return value
    raise UnknownNameError(noun, given, choices)
