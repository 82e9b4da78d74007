"""Where the links of one page lead."""

from collections.abc import Mapping

# From an athlete's page, a link to one of these leads to their own row.
_TABLE_PAGES = ("ranking", "listing", "event")


class PageLinks:
    """`own` is the page's address, and `root` the way from it to the top of `addresses`.

    `rows` is shared by all pages: it says which athletes have a row on each.
    """

    def __init__(
        self,
        addresses: Mapping[tuple[str, str | None], str] | None = None,
        own: str = "",
        root: str = "",
        rows: dict[str, set[str]] | None = None,
        athlete: str | None = None,
    ) -> None:
        self.own, self.root = own, root
        self.federations: dict[str, None] = {}  # the codes asked for, in order
        self._addresses = addresses or {}
        self._rows = {} if rows is None else rows
        self.athlete = athlete

    def href(self, page: str, subject: str | None = None) -> str | None:
        """None if there is no such page, or if it is this one."""
        target = self._addresses.get((page, subject))
        if page == "federation" and subject:
            self.federations[subject] = None
        if not target or target == self.own:
            return None
        if self.athlete and page in _TABLE_PAGES and self.athlete in self._rows.get(target, ()):
            return f"{self.root}{target}#{self._row_id(self.athlete)}"
        return self.root + target

    def is_here(self, page: str, subject: str | None) -> bool:
        return self._addresses.get((page, subject)) == self.own

    def new_row(self, athlete: str) -> str | None:
        """The id for an athlete's first row on this page, and None for any later row."""
        if athlete in (rows := self._rows.setdefault(self.own, set())):
            return None
        rows.add(athlete)
        return self._row_id(athlete)

    def _row_id(self, athlete: str) -> str:
        # A heading's id has no colon, so the two never clash.
        file = self._addresses["athlete", athlete].rpartition("/")[2]
        return f"row:{file.removesuffix('.html')}"
