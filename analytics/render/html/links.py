"""Where the links of one page lead."""

from collections.abc import Mapping, Sequence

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
        return self.hrefs(page, [subject])[0]

    def hrefs(self, page: str, subjects: Sequence[str | None]) -> list[str | None]:
        """The same for a whole column, which is much quicker than a cell at a time."""
        if page == "federation":
            self.federations |= dict.fromkeys(filter(None, subjects))
        targets = [self._addresses.get((page, subject)) for subject in subjects]
        found = [self.root + to if to and to != self.own else None for to in targets]
        if not self.athlete or page not in _TABLE_PAGES:
            return found
        row = self._row_id(self.athlete)
        return [
            f"{href}#{row}" if href and to and self.athlete in self._rows.get(to, ()) else href
            for href, to in zip(found, targets, strict=True)
        ]

    def is_here(self, page: str, subject: str | None) -> bool:
        return self._addresses.get((page, subject)) == self.own

    def row_attribute(self, athlete: str) -> str:
        """The `id` of an athlete's first row on this page, and nothing for any later row."""
        if athlete in (rows := self._rows.setdefault(self.own, set())):
            return ""
        rows.add(athlete)
        return f' id="{self._row_id(athlete)}"'

    def _row_id(self, athlete: str) -> str:
        # A heading's id has no colon, so the two never clash.
        file = self._addresses["athlete", athlete].rpartition("/")[2]
        return f"row:{file.removesuffix('.html')}"
