"""What is recorded of each simulated event."""

import numpy as np

from analytics.analysis.federations.medals import PODIUM
from analytics.analysis.simulation.match import Floats, Wholes
from analytics.analysis.simulation.outcomes import Scores
from analytics.analysis.simulation.swiss import Events

MEASURES = (
    "strongest_wins",
    "strongest_medal",
    "rank_correlation",
    "champion_won",
    "title_on_tie_break",
    "title_shared",
    "any_place_shared",
    "timed_out",
    "playing_hours",
    "event_hours",
)


def strength_ranks(strength: Scores) -> Wholes:
    """0 for the strongest of each event."""
    ranks = np.empty(strength.shape, np.int64)
    np.put_along_axis(ranks, np.argsort(-strength), np.arange(strength.shape[1]), axis=1)
    return ranks


def measure(events: Events, ranks: Wholes) -> Floats:
    """A row for each of `MEASURES`, and a column an event."""
    values = _merit(events, ranks) | _time(events)
    return np.array([values[name] for name in MEASURES], np.float64)


def _merit(events: Events, ranks: Wholes) -> dict[str, Floats]:
    table, entrants = events.final_table(), ranks.shape[1]
    ranks = np.take_along_axis(ranks, table.numbers, axis=1)
    place_of_strongest = table.places[ranks == 0]
    champions = (table.places == 1).sum(axis=1)
    # Those who share a place stand in the order of the draw, which favours nobody.
    gaps = ranks - np.arange(entrants)
    return {
        "strongest_wins": (place_of_strongest == 1) / champions,
        "strongest_medal": 1.0 * (place_of_strongest <= PODIUM),
        "rank_correlation": 1 - 6 * (gaps**2).sum(axis=1) / (entrants**3 - entrants),
        "champion_won": 1.0 * (events.system.format.rounds - table.lost[:, 0]),
        "title_on_tie_break": 1.0 * (table.lost[:, 0] == table.lost[:, 1]),
        "title_shared": 1.0 * (champions > 1),
        "any_place_shared": 1.0 * (table.places[:, 1:] == table.places[:, :-1]).any(axis=1),
    }


def _time(events: Events) -> dict[str, Floats]:
    """A round lasts as long as its slowest table."""
    rules, clocks = events.system.format, np.stack(events.clocks)
    hands = np.abs(clocks)
    hours_a_hand = float(rules.minutes_per_hand) / 60
    share_seated = clocks.shape[2] * events.system.seats / events.strength.shape[1]
    breaks = (rules.rounds - 1) * rules.minutes_between_rounds / 60
    return {
        "timed_out": (clocks < 0).mean(axis=(0, 2)),
        "playing_hours": hands.mean(axis=2).sum(axis=0) * hours_a_hand * share_seated,
        "event_hours": hands.max(axis=2).sum(axis=0) * hours_a_hand + breaks,
    }
