"""Queries about the store itself: its revisions, and who may be in it twice."""

import polars as pl

from analytics.archive.pinned import Pinned
from analytics.errors import UnknownNameError
from analytics.facts import register
from analytics.facts.schema import is_register


class KeepingQueries(Pinned):
    def history(self, document: str | None = None) -> pl.DataFrame:
        """A row for each championship or other document that each revision changed.

        It has the `time` in UTC, the `reason`, and the source `files` with their `sha256`.
        """
        history = self._store.history().filter(pl.col("revision") <= self.revision)
        if document is None:
            return history
        if document not in history["document"]:
            if is_register(document):
                return history.filter(kind=register.KIND)
            raise UnknownNameError("championship", document, history["document"].unique())
        return history.filter(document=document)

    def duplicates(self) -> pl.DataFrame:
        """Pairs of ids that may be one person, the likeliest first."""
        from analytics.rules.people import duplicates

        return duplicates(self._store.facts(self.revision))

    def discreet(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`rows` with each `reason` emptied that may give a sanction or other private details."""
        from analytics.rules.privacy import discreet

        return discreet(rows, self._store.facts(self.revision)) if rows.height else rows
