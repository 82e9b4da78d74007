"""Who qualifies from a list, with a quota for each federation."""

from collections import Counter

import polars as pl


def qualify(listed: pl.DataFrame, places: int, per_federation: int | None) -> pl.DataFrame:
    """`listed` with each athlete's `status`: `qualified`, `tied`, `over_quota` or `reserve`."""
    gone: Counter[str] = Counter()
    statuses = []
    for sharing in listed.group_by("place", maintain_order=True).agg("federation")["federation"]:
        wanting, free = Counter(sharing), places - gone.total()
        room = {one: per_federation - gone[one] if per_federation else places for one in wanting}
        going = Counter({one: min(wanting[one], room[one]) for one in wanting})
        for federation in sharing:
            if free <= 0:
                statuses.append("reserve")
            elif not going[federation]:
                statuses.append("over_quota")
            elif going.total() > free or going[federation] < wanting[federation]:
                statuses.append("tied")
            else:
                statuses.append("qualified")
        gone += going
    return listed.with_columns(status=pl.Series(statuses, dtype=pl.String))
