"""The headings that a notebook sets between a report's exhibits."""

from typing import ClassVar, Literal

from analytics.errors import UnknownNameError
from analytics.language.catalogue import Catalogue
from analytics.reporting.exhibits import Heading, Link


class Headed:
    """A report or page whose headings are the catalogue's `SECTION.heading.NAME`."""

    _SECTION: ClassVar[str]
    _say: Catalogue

    def heading(
        self,
        name: str,
        *,
        level: Literal[2, 3] = 2,
        link: Link | None = None,
        bulletin: bool = True,
    ) -> Heading:
        """One of this page's own headings, in its language."""
        key = f"{self._SECTION}.heading.{name}"
        if key not in self._say:
            raise UnknownNameError("heading", name, self._heading_names(self._say))
        return Heading(self._say(key), level, link=link, bulletin=bulletin)

    @classmethod
    def _heading_names(cls, say: Catalogue) -> list[str]:
        prefix = f"{cls._SECTION}.heading."
        return [key.removeprefix(prefix) for key in say.phrases if key.startswith(prefix)]
