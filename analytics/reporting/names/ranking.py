"""A ranking list and its rules in words, as several notebooks show them."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

import polars as pl

from analytics.reporting.names.ids import IdNames
from analytics.reporting.rulebook_text import basis_in_words, edition_in_words, value_in_words
from analytics.rulebook.book import Setting
from analytics.rulebook.loading import built_in, is_example
from analytics.rulebook.ranking import Formula

# The method page always shows these. Another ranking setting is shown only if it is in use.
_ESSENTIAL = {
    *("place_points", "level_weight", "shared_places", "per_win", "participation_bonus"),
    *("bonus_per", "window_months", "best_results", "tie_breaks"),
}


class RankingNames(IdNames):
    def edition(self, day: date) -> str:
        """The edition of the ranking's rules in force on a day, such as "original edition"."""
        return edition_in_words(self._archive.rulebook.ranking.edition_on(day), self._say)

    def movement(
        self,
        about: Mapping[str, Any] | None,
        as_of: date,
        published: pl.DataFrame | None,
        **which: str,
    ) -> tuple[pl.DataFrame, str]:
        """A list as `Archive.movement` gives it, and a sentence on what that is measured from.

        `about` and `as_of` come from `occasion`, and `published` from `published_lists`.
        """
        say, parts = self._say, ("category", "modality", "gender")
        previous = None
        if published is not None:
            previous = published.filter(pl.col(one).eq_missing(which.get(one)) for one in parts)
        championship = about["championship"] if about else None
        rows = self._archive.movement(championship, as_of=as_of, previous=previous, **which)
        ended = [row for row in self._championships.values() if row["end"] <= as_of]
        if not rows["moved"].count() or (published is None and not ended):
            told = say("No athlete was in an earlier list, so no movement is shown.")
            moves = pl.col("previous_place", "moved", "by_play", "by_expiry", "by_rules")
            return rows.with_columns(pl.when(False).then(moves)), told
        if published is not None:
            day = published["as_of"].max()
            told = say("Movement is measured from the last published list, of {date}.", date=day)
        else:
            last = about or ended[-1]
            told = say(
                "Movement is measured from the list as it stood before {championship},"
                " recalculated for {date}.",
                championship=last["name"],
                date=last["start"] - timedelta(days=1),
            )
        if rows["rules_changed"].any():
            told += " " + say("The rules have changed since then, so not every move is from play.")
        return rows, told

    def ranking_leaders(self, rows: pl.DataFrame) -> str:
        """Who leads a list from `movement`, who climbed most, and how long it is."""
        if rows.is_empty():
            return ""
        say, first = self._say, rows.filter(place=1)
        climbers = rows.filter(pl.col("moved") > 0, pl.col("moved") == pl.col("moved").max())
        new = rows["moved"].null_count() if rows["moved"].count() else 0
        lead = say.plural(
            "{names} ({federation}) leads with {points} points.",
            "{names} share the lead with {points} points.",
            first.height,
            names=self.few(first["name"]),
            **first.row(0, named=True),
        )
        climb = climbers.height and say.plural(
            "The biggest climb is by {names}, from place {previous_place} to {place}.",
            "The biggest climb, of {moved}, is shared by {names}.",
            climbers.height,
            names=self.few(climbers["name"]),
            **climbers.row(0, named=True),
        )
        size = say.plural(
            "The list has one athlete.", "The list has {count} athletes.", rows.height
        )
        if new:
            size = say.plural(
                "The list has {size} athletes, one of them new.",
                "The list has {size} athletes, {count} of them new.",
                new,
                size=rows.height,
            )
        return " ".join([lead, climb, size] if climb else [lead, size])

    def settings(self, championship: str | None, day: date) -> pl.DataFrame:
        """The `section`, `rule`, `value` and `basis` of each setting in force on a day, in words.

        The classification's are the championship's own, if one is named.
        """
        say, rulebook = self._say, self._archive.rulebook
        formula, unset, rows = rulebook.ranking.on(day), Formula(), []
        scoring = championship and self._archive.classification_rules(championship)
        for one in rulebook.settings():
            if one.section == "classification" and scoring:
                one = replace(one, value=getattr(scoring, one.key), file=None)
            elif one.section == "ranking" and one.key != "editions":
                one = replace(one, value=getattr(formula, one.key))
            is_idle = one.section == "ranking" and one.value == getattr(unset, one.key, ())
            if one.basis.kind != "choice" and (one.key in _ESSENTIAL or not is_idle):
                value = value_in_words(one.name, one.value, say)
                rows.append((one.section, say(one.label.name), value, self._basis(one, formula)))
        return pl.DataFrame(rows, schema=["section", "rule", "value", "basis"], orient="row")

    def _basis(self, setting: Setting, formula: Formula) -> str:
        say, rulebook = self._say, self._archive.rulebook
        shipped = getattr(getattr(built_in(rulebook.book), setting.section), setting.key)
        is_ours = setting.basis.kind == "example"
        if setting.section == "classification" and setting.key in rulebook.what_if:
            return say("Changed for this what-if")
        if setting.name == "ranking.place_points" and is_example(formula, None):
            return basis_in_words(setting.basis, say)
        if setting.value != shipped or (setting.file and is_ours):
            return say("Set in the organiser's rulebook")
        if is_ours and formula.adopted:
            return say("Our example, adopted by the federation")
        return basis_in_words(setting.basis, say)
