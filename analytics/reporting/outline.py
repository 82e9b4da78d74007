"""Going through a page's exhibits, some of which hold others."""

from collections.abc import Iterable, Iterator

from analytics.reporting.exhibits import (
    Bullets,
    Details,
    Exhibit,
    Group,
    Heading,
    KeyFigures,
    Links,
    Podium,
    Table,
)


def ungrouped(exhibits: Iterable[Exhibit]) -> Iterator[Exhibit]:
    for exhibit in exhibits:
        if isinstance(exhibit, Group):
            yield from ungrouped(exhibit.exhibits)
        else:
            yield exhibit


def is_blank(exhibit: object) -> bool:
    """A table with no rows and nothing to say about that, or a list or group of nothing."""
    match exhibit:
        case Table():
            return not (exhibit.height or exhibit.empty)
        case Details() | Group():
            return all(map(is_blank, exhibit.exhibits))
        case Bullets() | Links():
            return not exhibit.items
        case KeyFigures():
            return not exhibit.figures
        case Podium():
            return not exhibit.medallists
    return exhibit is None


def without_idle_headings(exhibits: Iterable[Exhibit]) -> list[Exhibit]:
    """Less whatever is blank, and any heading that has nothing under it."""
    kept: list[Exhibit] = []
    for exhibit in reversed(list(exhibits)):
        if isinstance(exhibit, Heading):
            after = kept[-1] if kept else exhibit
            if isinstance(after, Heading) and after.level <= exhibit.level:
                continue
        if not is_blank(exhibit):
            kept.append(exhibit)
    return kept[::-1]


def walk(exhibits: Iterable[Exhibit]) -> Iterator[Exhibit]:
    """Every exhibit, folded ones and tables' breakdowns included."""
    for exhibit in ungrouped(exhibits):
        yield exhibit
        if isinstance(exhibit, Details):
            yield from walk(exhibit.exhibits)
        elif isinstance(exhibit, Table) and exhibit.breakdown:
            yield exhibit.breakdown
