"""The store: its revisions, undoing one, athletes who are in it twice, and a backup."""

from collections.abc import Callable, Iterator
from datetime import UTC
from functools import partial
from pathlib import PurePath
from typing import Any

import polars as pl
from babel.dates import format_datetime

from analytics.archive.archive import Archive
from analytics.desk import files
from analytics.desk.controls import Controls, Widget, setter
from analytics.desk.jobs import downloads
from analytics.desk.jobs.review import Review
from analytics.desk.markup import local, without_folders
from analytics.desk.pages.effects import document_in_words
from analytics.desk.pages.review import DeskPage
from analytics.importing.athletes import merge_athletes
from analytics.importing.change import Change
from analytics.importing.undoing import revert
from analytics.language import N_, _

_AT_A_TIME = 10
_ACTIONS = {
    "import": N_("Loaded: {documents}"),
    "take-over": N_("An old list was taken over"),
    "merge": N_("Two records of an athlete were joined"),
    "unmerge": N_("Two records of an athlete were parted"),
    "revert": N_("Revision {undone} was undone"),
    "withdraw": N_("Withdrawn: {documents}"),
}


class HistoryPage(DeskPage):
    title = N_("History and backup")
    _revisions_shown = _AT_A_TIME
    _pairs_shown = 0

    def widgets(self, ui: Controls) -> Iterator[Widget | None]:
        archive = Archive()
        yield ui.heading(_(self.title), _("Nothing is ever erased: undoing adds a new revision."))
        if not archive.revision:
            yield ui.nothing_stored()
            return
        about = _(
            "One file with everything that is stored. A copy stays in the folder {folder}. Keep"
            " the download on another disk.",
            folder=files.BACKUPS,
        )
        yield ui.card(_("Backup"), *_backup(ui), about=about)
        revisions = (
            archive.history()
            .group_by("revision")
            .agg(
                pl.col("time", "action", "reason").first(),
                "kind",
                "document",
                pl.col("files").explode(),
            )
            .sort("revision", descending=True)
        )
        rows = [self._revision(ui, row) for row in revisions.head(self._revisions_shown).to_dicts()]
        if revisions.height > self._revisions_shown:
            more = setter(self, "_revisions_shown", self._revisions_shown + _AT_A_TIME)
            rows.append(ui.button(_("Show more"), more))
        yield ui.card(_("Revisions"), *rows)
        yield ui.card(_("Is this the same athlete?"), *self._duplicates(ui, archive))

    def _revision(self, ui: Controls, row: dict[str, Any]) -> Widget:
        action, _space, undone = row["action"].partition(" ")
        what = _(_ACTIONS.get(action, N_("Changed: {documents}")))
        documents = map(document_in_words, row["kind"], row["document"])
        text = what.format(documents=", ".join(documents), undone=undone)
        time = row["time"].replace(tzinfo=UTC).astimezone()
        sources = [PurePath(without_folders(file)).name for file in row["files"] if file][:4]
        when = format_datetime(time, "d MMM y, HH:mm", locale=local().locale)
        detail = " · ".join(filter(None, (when, ", ".join(sources), row["reason"])))
        undo = partial(revert, row["revision"], reason=None, check_only=True)
        button = ui.button(_("Undo…"), partial(self._check, undo))
        return ui.row(ui.text(f"{row['revision']}. {text}", detail), button)

    def _duplicates(self, ui: Controls, archive: Archive) -> Iterator[Widget]:
        more = setter(self, "_pairs_shown", self._pairs_shown + _AT_A_TIME)
        if not self._pairs_shown:
            yield ui.button(_("Look for athletes who are stored twice"), more)
            return
        pairs = archive.duplicates()
        if pairs.is_empty():
            yield ui.text(_("Nobody seems to be stored twice."))
        for row in pairs.head(self._pairs_shown).rows():
            both = (f"{name} ({federation}, {id})" for id, name, federation in (row[:3], row[3:6]))
            merge = partial(self._check, partial(merge_athletes, row[0], row[3], check_only=True))
            yield ui.row(ui.text(" = ".join(both)), ui.button(_("The same person"), merge))
        if pairs.height > self._pairs_shown:
            yield ui.button(_("Show more"), more)

    def _check(self, plan: Callable[[], Change]) -> None:
        review = Review(lambda _review: plan())
        review.check()
        self.start(review)


def _backup(ui: Controls) -> Iterator[Widget]:
    yield ui.download(_("Make a backup"), downloads.backup)
    if files.SETTINGS.exists():
        about = _("The ranking's settings are in a file of their own. Keep it with the backup.")
        yield ui.row(ui.text(about), ui.download(_("Download the settings"), downloads.settings))
