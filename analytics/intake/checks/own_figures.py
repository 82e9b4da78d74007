"""Compares a file's own wins, effectiveness and places with ours.

Nothing is compared once a problem has been found, since ours could then be wrong.
"""

from collections.abc import Callable, Iterator
from typing import get_args

import polars as pl

from analytics.facts.championship import ENTRANT_KEY, EVENT_KEY, PLACES, RESULTS
from analytics.facts.document import Facts
from analytics.intake.context import Intake
from analytics.intake.layouts.forms import OWN_FIGURES, local_header
from analytics.language import _, current_language
from analytics.rulebook.classification import ClassificationRules, Formula
from analytics.rulebook.loading import built_in
from analytics.rules.calculation import Calculation
from analytics.rules.match import score_matches, seated

Differences = Callable[[ClassificationRules], pl.DataFrame]


def compare_matches(
    results: pl.DataFrame, events: pl.DataFrame, rules: ClassificationRules, intake: Intake
) -> None:
    """`results` may have any of `OWN_FIGURES`, as written."""
    names = [name for name in OWN_FIGURES if name in results]
    if intake.problems or not names:
        return
    written = pl.col(names).str.replace("−", "-").str.replace(r"[.,]0*$", "")
    claimed = results.with_columns(written.cast(pl.Int64, strict=False).name.prefix("their_"))
    tables = seated(claimed.drop(names), events).filter(~pl.col("pending")).collect()

    def differences(tried: ClassificationRules) -> pl.DataFrame:
        return _differing(score_matches(tables.lazy(), tried).collect(), names)

    _report(differences, rules, _("Ours is used."), intake)


def compare_places(facts: Facts, rules: ClassificationRules, intake: Intake) -> None:
    """Where an event has both results and a published table, reports each disagreement."""
    published = facts[PLACES].join(facts[RESULTS], on=EVENT_KEY, how="semi")
    if intake.problems or published.is_empty():
        return
    names = ["place", *OWN_FIGURES, "points_for"]
    theirs = published.rename({name: f"their_{name}" for name in names})

    def differences(tried: ClassificationRules) -> pl.DataFrame:
        rulebook = built_in().model_copy(update={"classification": tried})
        ours = Calculation(facts, rulebook).from_results()
        return _differing(theirs.join(ours, on=ENTRANT_KEY, maintain_order="left"), names)

    _report(differences, rules, _("The event's `official` says which decides."), intake)


def _differing(rows: pl.DataFrame, names: list[str]) -> pl.DataFrame:
    return pl.concat(
        rows.filter(
            pl.col(f"their_{name}").is_not_null(), pl.col(f"their_{name}").ne_missing(pl.col(name))
        ).select(
            "file",
            "line",
            "entrant",
            figure=pl.lit(name),
            label=pl.lit(local_header(name, current_language())),
            theirs=f"their_{name}",
            ours=pl.col(name).cast(pl.String).fill_null("–"),
        )
        for name in names
    )


def _report(
    differences: Differences, rules: ClassificationRules, cure: str, intake: Intake
) -> None:
    found = differences(rules)
    if found.is_empty():
        return
    fault = _("'{entrant}' has {label} {theirs} here, but {ours} by the scores.")
    intake.warn_rows(found.sort("file", "line"), fault, cure)
    left, settings = found.height, ""
    for changes in _other_rules(found, rules):
        if (remaining := differences(rules.model_copy(update=changes)).height) < left:
            left = remaining
            settings = ", ".join(
                f"{key} = {value!r}".replace("'", '"') for key, value in changes.items()
            )
    if settings:
        counts = {"settings": settings, "some": found.height - left, "count": found.height}
        intake.warn(
            _("The formula {settings} explains {some} of the {count} differences.", **counts)
            if left
            else _("The formula {settings} explains all the {count} differences.", **counts),
            _("If it was played so, put that under [classification] in a file given as --rules."),
            found["file"][0],
        )


def _other_rules(found: pl.DataFrame, rules: ClassificationRules) -> Iterator[dict[str, object]]:
    """Each formula, and each again capped at the largest figure in dispute."""
    formulas = get_args(Formula)
    yield from ({"effectiveness": other} for other in formulas if other != rules.effectiveness)
    if cap := found.filter(figure="effectiveness")["theirs"].abs().max():
        yield {"effectiveness_cap": cap}
        yield from ({"effectiveness": formula, "effectiveness_cap": cap} for formula in formulas)
