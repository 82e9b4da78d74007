"""The classification's own page, which leads to a page for each event."""

from functools import cached_property

from analytics.errors import UnknownNameError
from analytics.reporting.exhibits import Item, Link, Links, Title
from analytics.reporting.reports.championship import ChampionshipReport
from analytics.reporting.reports.release.event import EventView
from analytics.reporting.reports.release.event_page import EventPage
from analytics.reporting.reports.sentences import leaders


class ClassificationReport(ChampionshipReport):
    """A championship's events, with a page for each."""

    @cached_property
    def _events(self) -> dict[str, EventView]:
        return {event: EventView(self._view, event) for event in self._view.events}

    def subjects(self) -> list[str]:
        """The events, in programme order."""
        return list(self._events)

    def page(self, event: str) -> EventPage:
        if str(event) not in self._events:
            raise UnknownNameError("event", str(event), self._events)
        return EventPage(self._events[str(event)])

    def title(self) -> Title:
        return self._view.titled(self._say("menu.classification"), self._say("event_page.overview"))

    def overview(self) -> Links:
        return Links([self._card(event) for event in self._events.values()])

    def _card(self, event: EventView) -> Item:
        if event.about["finished"]:
            first = event.standings.filter("took_part", place=1)
            outcome = leaders(self._say, "event_page.winner", first, "name")
        else:
            outcome = self._say("event_page.in_progress")
        title = self._view.event_titles[event.id]
        return Item(title, Link("event", event.id), f"{event.outline()}. {outcome}".strip())
