"""What the sample holds: its championships, their events, and what happens in each."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from analytics.sample.idf.people import AMERICAS, EURASIA, FEDERATIONS

Happening = Literal[
    "no_show",
    "no_show_without_card",
    "penalty",
    "second_yellow",
    "warning",
    "red_revoked",
    "expulsion",
    "sheet_error",
    "protest",
    "substitute",
    "withdrawal",
]


@dataclass(frozen=True, kw_only=True)
class EventPlan:
    event: str
    modality: str
    entrants: int
    rounds: int
    category: str = "open"
    gender: str = "mixed"
    goal: int = 200
    unit_size: int = 1  # 2 for fixed pairs
    units: int = 1  # in each entrant; more for a team
    seeds: int = 0
    guest_pair: bool = False
    junior: Literal["permitted", "unpermitted"] | None = None
    hand_sheets: int = 0  # how many of the last round's top tables keep one
    happenings: tuple[tuple[int, Happening], ...] = ()  # each with its round


@dataclass(frozen=True, kw_only=True)
class ChampionshipPlan:
    championship: str
    name: str
    level: str
    start: date
    end: date
    host: str
    federations: tuple[str, ...]
    events: tuple[EventPlan, ...]
    kept_as: Literal["places", "tables", "entrants"] = "entrants"  # what a row of its file is


def _usual(rounds: int, *more: tuple[int, Happening]) -> tuple[tuple[int, Happening], ...]:
    """A penalty every other round and a no-show every fourth, besides `more`."""
    penalties: list[tuple[int, Happening]] = [(n, "penalty") for n in range(1, rounds + 1, 2)]
    no_shows: list[tuple[int, Happening]] = [(n, "no_show") for n in range(2, rounds + 1, 4)]
    return (*penalties, *no_shows, *more)


# fmt: off
PLAN = (
    ChampionshipPlan(
        championship="world-2022", name="Invented World Championship 2022", level="world",
        start=date(2022, 10, 17), end=date(2022, 10, 22), host="Santo Domingo",
        federations=tuple(FEDERATIONS)[:-1], kept_as="places",
        events=(
            EventPlan(event="individual", modality="individual", entrants=168, rounds=13),
            EventPlan(event="pairs", modality="pairs", entrants=56, rounds=11, unit_size=2),
        ),
    ),
    ChampionshipPlan(
        championship="americas-2023", name="Invented Championship of the Americas 2023",
        level="regional", start=date(2023, 7, 12), end=date(2023, 7, 16), host="Panamá",
        federations=AMERICAS,
        events=(
            EventPlan(
                event="individual", modality="individual", entrants=130, rounds=9,
                junior="unpermitted", happenings=_usual(9, (4, "no_show_without_card")),
            ),
            EventPlan(
                event="pairs", modality="pairs", entrants=45, rounds=7, unit_size=2, goal=300,
                happenings=_usual(7),
            ),
        ),
    ),
    ChampionshipPlan(
        championship="world-2024", name="Invented World Championship 2024", level="world",
        start=date(2024, 10, 14), end=date(2024, 10, 19), host="Cancún",
        federations=tuple(FEDERATIONS),
        events=(
            EventPlan(
                event="individual", modality="individual", entrants=260, rounds=11,
                happenings=_usual(11, (6, "red_revoked")),
            ),
            EventPlan(
                event="pairs", modality="pairs", entrants=64, rounds=9, unit_size=2,
                happenings=_usual(9),
            ),
            EventPlan(event="youth", modality="individual", entrants=36, rounds=7, category="u18"),
        ),
    ),
    ChampionshipPlan(
        championship="eurasia-2025", name="Invented Eurasian Championship 2025", level="regional",
        start=date(2025, 9, 18), end=date(2025, 9, 21), host="Сухум", federations=EURASIA,
        events=(
            EventPlan(
                event="individual", modality="individual", entrants=85, rounds=9, seeds=8,
                happenings=_usual(9),
            ),
            EventPlan(event="teams", modality="teams", entrants=14, rounds=7, units=4),
        ),
    ),
    ChampionshipPlan(
        championship="americas-2026", name="Invented Championship of the Americas 2026",
        level="regional", start=date(2026, 3, 5), end=date(2026, 3, 8), host="San Juan",
        federations=AMERICAS, kept_as="tables",
        events=(
            EventPlan(
                event="individual", modality="individual", entrants=181, rounds=9,
                happenings=_usual(9),
            ),
            EventPlan(event="women", modality="individual", entrants=48, rounds=7, gender="female"),
        ),
    ),
    ChampionshipPlan(
        championship="world-2026", name="Invented World Championship 2026", level="world",
        start=date(2026, 6, 8), end=date(2026, 6, 14), host="Isla de Margarita",
        federations=tuple(FEDERATIONS),
        events=(
            EventPlan(
                event="individual", modality="individual", entrants=400, rounds=15,
                junior="permitted", hand_sheets=3,
                happenings=_usual(
                    15, (3, "warning"), (4, "sheet_error"), (7, "protest"), (8, "second_yellow"),
                    (12, "expulsion"), (14, "withdrawal"),
                ),
            ),
            EventPlan(
                event="pairs", modality="pairs", entrants=97, rounds=11, unit_size=2,
                guest_pair=True, hand_sheets=2, happenings=_usual(11, (6, "substitute")),
            ),
            EventPlan(
                event="teams", modality="teams", entrants=30, rounds=9, unit_size=2, units=2,
                happenings=_usual(5),
            ),
            EventPlan(event="women", modality="individual", entrants=88, rounds=9, gender="female"),
            EventPlan(event="youth", modality="individual", entrants=16, rounds=7, category="u18"),
        ),
    ),
)
# fmt: on

# One of the strongest athletes of the first federation takes the second's nationality, and moves.
TRANSFER_FROM, TRANSFER_TO = "CUB", "ESP"
NATURALISED, TRANSFERRED = date(2025, 1, 20), date(2025, 3, 1)
