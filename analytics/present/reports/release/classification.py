"""The classification's own page, which leads to a page for each event."""

from analytics.present.exhibits import Item, Link, Links, Title
from analytics.present.reports.release.championship import ChampionshipReport
from analytics.present.reports.release.event import EventReport


class ClassificationReport(ChampionshipReport):
    def title(self) -> Title:
        return self.titled(self.say("menu.classification"), self.say("event_page.overview"))

    def event(self, event: str) -> EventReport:
        return EventReport(self, str(event))

    def overview(self) -> Links:
        return Links([self._card(self.event(event)) for event in self.events])

    def _card(self, page: EventReport) -> Item:
        if page.about["finished"]:
            first = page.standings.filter("took_part", place=1)
            outcome = self.leaders("event_page.winner", first, "name")
        else:
            outcome = self.say("event_page.in_progress")
        title = self.event_titles[page.event]
        return Item(title, Link("event", page.event), f"{page.outline()}. {outcome}".strip())
