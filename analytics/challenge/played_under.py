"""A week keeps the [challenge] settings that it was played under."""

import json

import polars as pl

from analytics.facts.challenge import PLAYED_UNDER, WEEK
from analytics.facts.document import Facts
from analytics.rulebook.challenge import ChallengeRules


def recording(week: Facts, rules: ChallengeRules) -> Facts:
    settings = [(week[WEEK]["week"][0], key, json.dumps(value)) for key, value in rules]
    rows = pl.DataFrame(settings, schema=["week", "setting", "value"], orient="row")
    return week.replacing(PLAYED_UNDER, rows)


def recorded(week: Facts) -> ChallengeRules:
    settings = week[PLAYED_UNDER].select("setting", "value").iter_rows()
    return ChallengeRules.model_validate({key: json.loads(value) for key, value in settings})
