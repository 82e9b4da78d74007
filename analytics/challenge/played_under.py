"""The series has a rulebook of its own, and a week keeps the settings it was played under."""

import json

import polars as pl

from analytics.errors import DominorankError
from analytics.facts.challenge import PLAYED_UNDER, WEEK
from analytics.facts.document import Facts
from analytics.language import _
from analytics.rulebook.book import Rulebook
from analytics.rulebook.challenge import ChallengeRules


def require_series_book(rulebook: Rulebook) -> None:
    if rulebook.book != "dcs":
        raise DominorankError(
            _(
                "These rules extend '{book}', so they are not the Challenge Series'."
                ' Name a rulebook that says extends = "dcs", or leave --rules out.',
                book=rulebook.book,
            )
        )


def recording(week: Facts, rules: ChallengeRules) -> Facts:
    settings = [(week[WEEK]["week"][0], key, json.dumps(value)) for key, value in rules]
    rows = pl.DataFrame(settings, schema=["week", "setting", "value"], orient="row")
    return week.replacing(PLAYED_UNDER, rows)


def recorded(week: Facts) -> ChallengeRules:
    settings = week[PLAYED_UNDER].select("setting", "value").iter_rows()
    return ChallengeRules.model_validate({key: json.loads(value) for key, value in settings})
