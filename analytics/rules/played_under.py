"""A championship keeps the classification rules that it was played under."""

import json

import polars as pl

from analytics.facts.championship import CHAMPIONSHIP, PLAYED_UNDER
from analytics.facts.document import Facts
from analytics.rulebook.classification import ClassificationRules


def recording(facts: Facts, rules: ClassificationRules) -> Facts:
    """`facts` with `rules` recorded for every championship in them."""
    settings = [(key, json.dumps(value)) for key, value in rules]
    rows = pl.DataFrame(settings, schema=["setting", "value"], orient="row")
    championships = facts[CHAMPIONSHIP].select("championship")
    return facts.replacing(PLAYED_UNDER, championships.join(rows, how="cross"))


def recorded(facts: Facts) -> dict[str, ClassificationRules]:
    """The rules of each championship that has them recorded."""
    settings: dict[str, dict[str, object]] = {}
    for championship, key, value, *_ in facts[PLAYED_UNDER].iter_rows():
        settings.setdefault(championship, {})[key] = json.loads(value)
    return {name: ClassificationRules.model_validate(given) for name, given in settings.items()}
