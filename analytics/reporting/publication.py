"""What the writers are given: reports made of exhibits, and the masthead that heads them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from pydantic import BaseModel, ConfigDict

from analytics.language import N_
from analytics.language.catalogue import Catalogue, catalogue
from analytics.reporting.brand import Brand
from analytics.reporting.exhibits import Exhibit, Title
from analytics.rules.ranking.notices import EXAMPLE_POINTS, EXAMPLE_SERIES_POINTS

Competition = Literal["idf", "challenge"]
Status = Literal["provisional", "final", "corrected"]

STATUSES = {"provisional": N_("Provisional"), "final": N_("Final"), "corrected": N_("Corrected")}
# By notebook. Any other goes by its page's title.
_MENU = {
    "front": N_("Results"),
    "classification": N_("Classification"),
    "ranking": N_("Ranking"),
    "bonuses": N_("Bonuses"),
    "federations": N_("Federations"),
    "athlete": N_("Athletes"),
    "sanctions": N_("Sanctions"),
    "method": N_("Method"),
    "audit": N_("Audit"),
    "challenge-season": N_("Season"),
    "challenge-week": N_("Weeks"),
    "about-release": N_("About"),
    "about-correction": N_("Changes"),
    "site-front": N_("Home"),
    "site-ranking": N_("Ranking"),
    "site-rules": N_("Rules"),
}


class Layout(BaseModel):
    """What a notebook says of itself, under `dominorank` in its metadata."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    release: Competition | Literal["site"] | None = "idf"
    order: int = 100
    subject: str = ""
    menu: bool = True
    bulletin: bool = True
    landscape: bool = False
    large: bool = False
    ranking_points: bool = True  # whether it shows any, and so must say if they are an example


class PagesOnDemand(Mapping[str, Sequence[Exhibit]]):
    """Thousands of subjects' pages would fill the memory, so each is made when it is asked for."""

    def __init__(self, subjects: Iterable[str], page: Callable[[str], Sequence[Exhibit]]) -> None:
        self._subjects, self._page = dict.fromkeys(subjects), page

    def __getitem__(self, subject: str) -> Sequence[Exhibit]:
        return self._page(subject)

    def __contains__(self, subject: object) -> bool:
        return subject in self._subjects

    def __iter__(self) -> Iterator[str]:
        return iter(self._subjects)

    def __len__(self) -> int:
        return len(self._subjects)


@dataclass(frozen=True)
class Report:
    """One notebook's outputs: its own page, and one for each of its subjects."""

    name: str
    exhibits: Sequence[Exhibit]
    subjects: Mapping[str, Sequence[Exhibit]] = field(default_factory=dict)
    layout: Layout = field(default_factory=Layout)

    def page(self, subject: str | None) -> Sequence[Exhibit]:
        return self.exhibits if subject is None else self.subjects[subject]

    def pages(self) -> Iterator[tuple[str | None, Sequence[Exhibit]]]:
        if self.exhibits:
            yield None, self.exhibits
        yield from self.subjects.items()

    def label(self, say: Catalogue) -> str:
        if self.name in _MENU:
            return say(_MENU[self.name])
        title = title_of(self.exhibits)
        return title.text if title else self.name.replace("_", " ").replace("-", " ").capitalize()


def title_of(exhibits: Sequence[Exhibit]) -> Title | None:
    return next((exhibit for exhibit in exhibits if isinstance(exhibit, Title)), None)


@dataclass(frozen=True, kw_only=True)
class Masthead:
    """What every page, PDF and workbook of one publication says about itself."""

    title: str
    lang: str
    brand: Brand
    day: date
    series: Competition = "idf"
    revision: int | None = None
    number: int | None = None
    status: Status | None = None
    invented: bool = False
    example_points: bool = False

    @property
    def say(self) -> Catalogue:
        return catalogue(self.lang)

    @property
    def status_word(self) -> str:
        return self.say(STATUSES[self.status]) if self.status else ""

    @property
    def cautions(self) -> list[str]:
        say = self.say
        invented = say("Invented data: these athletes and results are not real.")
        example = EXAMPLE_POINTS if self.series == "idf" else EXAMPLE_SERIES_POINTS
        return [
            *([invented] if self.invented else []),
            *([say.notice(example)] if self.example_points else []),
        ]

    @property
    def imprint(self) -> str:
        say = self.say
        parts = (
            self.number and say("Release {number}", number=str(self.number)),
            self.status_word,
            say.date(self.day),
            self.revision and say("Store revision {revision}", revision=str(self.revision)),
        )
        return " · ".join(str(part) for part in parts if part)
