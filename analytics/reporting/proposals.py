"""A proposal replayed, for a notebook: its tables as frames, and its settings in words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import polars as pl

from analytics.analysis.impact.proposal import Proposal, Proposed, SettingChange
from analytics.analysis.impact.replay import Replay, TableName, named_table
from analytics.analysis.impact.study import Study
from analytics.archive.replays import Choice, replay_of
from analytics.archive.revision import Day
from analytics.errors import DominorankError
from analytics.language import N_, _
from analytics.language.catalogue import Catalogue, Notice, catalogue
from analytics.reporting.rulebook_text import basis_in_words, label_of, value_in_words

if TYPE_CHECKING:
    from analytics.archive.archive import Archive
    from analytics.archive.series import Series

_EXAMPLES = {
    "femundo-effectiveness": N_("FEMUNDO's effectiveness"),
    "no-bonus": N_("No bonus"),
    "double-bonus": N_("Double bonus"),
    "best-four": N_("Best four results"),
    "opponents-wins": N_("Opponents' wins"),
    "seven-to-300": N_("7 matches to 300"),
    "three-changes": N_("Three changes"),
    "new-table-from-2026": N_("A new table from 2026"),
    "by-field-size": N_("By size of field"),
    "fading-with-age": N_("Fading with age"),
    "pairs-worth-less": N_("Pairs worth less"),
}


def proposal_name(proposal: Proposal, say: Catalogue) -> str:
    return _called(proposal.name, proposal.example, say)


def _called(name: str, is_example: bool, say: Catalogue) -> str:
    return say(_EXAMPLES[name]) if is_example and name in _EXAMPLES else name


@dataclass(frozen=True)
class ValuesTried:
    """A sweep. `table` has a row a value, and `places` one a value for each of the top ten.

    Both have the `value`, and the same `in_words`.
    """

    setting: str
    table: pl.DataFrame
    places: pl.DataFrame
    notices: list[Notice]
    warnings: list[Notice]


class ProposalStudy:
    """One proposal against the baseline. Each table is worked out once, when first asked for."""

    def __init__(self, study: Study, say: Catalogue) -> None:
        self._study, self._say = study, say
        self.name = proposal_name(study.proposal, say)
        self.is_example = study.proposal.example
        self.is_what_if = study.proposal.what_if is not None
        self.is_replayed = bool(study.replayed) or self.is_what_if
        self.reclassifies = study.events is not None
        self.as_of, self.season = study.history.scope.as_of, study.history.scope.season

    def table(self, name: TableName) -> pl.DataFrame:
        """A table of `dominorank impact --show`."""
        return named_table([self._study], name)

    @property
    def changes(self) -> pl.DataFrame:
        """A row for each `setting` that differs, `before` and `after`, and if it is `replayed`."""
        rows = [(self._label(one), *self._sides(one), one.replayed) for one in self._study.changes]
        schema = {"setting": str, "before": str, "after": str, "replayed": bool}
        return pl.DataFrame(rows, schema, orient="row")

    def _label(self, change: SettingChange) -> str:
        dated = f"ranking.editions.{change.since}.{change.key}"
        return label_of(dated if change.since else change.setting, self._say)

    def _sides(self, change: SettingChange) -> tuple[str, str]:
        say, first = self._say, 1
        if change.key == "place_points":
            pairs = list(zip(change.before[0], change.after, strict=False))
            first += next((at for at, (old, new) in enumerate(pairs) if old != new), len(pairs))
        *earlier, after = (
            value_in_words(change.setting, value, say, from_place=first)
            for value in (*change.before, change.after)
        )
        before = " / ".join(earlier)
        if earlier[1:] and change.section == "ranking":
            before = say("{values} (by edition)", values=before)
        elif earlier[1:]:
            before = say("{values} (by championship)", values=before)
        return before, after

    @property
    def baseline(self) -> pl.DataFrame:
        """Each `setting` that a replay uses, its value `before` the proposal, and its `source`."""
        say, history, rows = self._say, self._study.history, []
        for one in history.baseline.settings():
            # The ranking's later values stand under its editions.
            values = (
                (one.value,) if one.section == "ranking" else history.applied(one.section, one.key)
            )
            is_in_use = values not in [((),), ({},)]
            if one.section in history.replayable and one.basis.kind != "choice" and is_in_use:
                source = one.file or basis_in_words(one.basis, say)
                rows.append(
                    (
                        label_of(one.name, say),
                        " / ".join(value_in_words(one.name, value, say) for value in values),
                        source if values == (one.value,) else say("As played"),
                    )
                )
        return pl.DataFrame(rows, ["setting", "before", "source"], orient="row")

    @property
    def notices(self) -> list[Notice]:
        """What could not be replayed, and what the lists leave out."""
        return list(map(self._named, self._study.notices))

    @property
    def warnings(self) -> list[Notice]:
        """Those of the notices that say that a change reaches nothing stored."""
        return self._study.warnings

    def sweep(self, setting: str) -> ValuesTried:
        """Tries values, as in "ranking.per_win=0:5:1", on top of the proposal."""
        tried = Replay(self._study.history).sweep(setting, self._study)
        words = [
            value_in_words(f"{tried.section}.{tried.key}", value, self._say)
            for value in tried.values
        ]
        worded = pl.col("value").replace_strict(tried.table["value"], words, return_dtype=pl.String)
        return ValuesTried(
            label_of(tried.setting, self._say),
            tried.table.with_columns(in_words=worded),
            tried.places.with_columns(in_words=worded),
            list(map(self._named, tried.notices)),
            tried.warnings,
        )

    def _named(self, notice: Notice) -> Notice:
        """With names and labels in place of ids."""
        say, championships = self._say, self._study.history.scope.championships
        values: dict[str, Any] = dict(notice.values)
        if isinstance(values.get("text"), Notice):
            values["name"] = _called(values["name"], values["example"], say)
            values["text"] = self._named(values["text"])
        if "settings" in values:
            labels = (label_of(one, say) for one in values["settings"])
            values["settings"] = [say("“{text}”", text=label) for label in labels]
        if "championships" in values:
            named = (championships.get(id, id) for id in values["championships"])
            values["championships"] = [say("“{text}”", text=name) for name in named]
        return replace(notice, values=values)


def study_proposals(
    archive: "Archive | Series",
    proposals: Proposed | Sequence[Proposed],
    say: Catalogue | None = None,
    *,
    as_of: Day = None,
    category: str = "open",
    modality: str | None = None,
    gender: str | None = None,
    federation: str | None = None,
    club: str | None = None,
    season: str | None = None,
) -> list[ProposalStudy]:
    """Replays each proposal on one list, in the language of `say`.

    >>> from analytics import sample_archive
    >>> [study] = study_proposals(sample_archive(), ["no-bonus"])
    >>> study.changes.row(0)
    ('Participation bonus', '25', '0', True)
    """
    choice = Choice(
        as_of=as_of,
        category=category,
        modality=modality,
        gender=gender,
        federation=federation,
        club=club,
        season=season,
    )
    studies = replay_of(archive, choice).studies(proposals)
    if not studies:
        raise DominorankError(_("Name at least one proposal to study."))
    return [ProposalStudy(study, say or catalogue()) for study in studies]
