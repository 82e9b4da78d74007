"""`[ranking]`: what a place is worth. The regulations give no values, so each book brings them."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field, field_validator

from analytics.facts.championship import LEVELS
from analytics.rulebook.section import CHOICE, Count, Points, Section, Switch, example

_LEVEL_OF = {spelling: level for level, spellings in LEVELS.items() for spelling in spellings}


class RankingRules(Section):
    place_points: Annotated[tuple[Points, ...], example("44")]
    level_weight: Annotated[dict[str, Points], example("44")]
    per_win: Annotated[Points, example()]
    participation_bonus: Annotated[Points, example("45")]
    bonus_per: Annotated[Literal["event", "championship"], example("45")]
    shared_places: Annotated[Literal["full", "split"], example()]
    window_months: Annotated[Count, Field(le=12_000), example()]
    best_results: Annotated[Count, example()]
    adopted: Annotated[Switch, CHOICE] = False

    @field_validator("level_weight")
    @classmethod
    def _as_stored(cls, weights: dict[str, Decimal]) -> dict[str, Decimal]:
        levels = [_LEVEL_OF.get(level.lower(), level.lower()) for level in weights]
        if len(set(levels)) < len(levels):
            raise ValueError("each level may appear only once")
        return dict(zip(levels, weights.values(), strict=True))
