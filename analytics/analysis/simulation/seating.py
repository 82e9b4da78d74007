"""The Swiss pairing of `rules.pairing.swiss`, for many events at once: a row an event."""

import numpy as np
from numpy.typing import NDArray

from analytics.analysis.simulation.match import Wholes


def takes_bye(byes_had: Wholes, count: int) -> NDArray[np.bool_]:
    """Marks the `count` lowest in each field among those who have had the fewest byes."""
    from_last = byes_had[:, ::-1].copy()
    chosen = np.iinfo(np.int64).max
    for _ in range(count):
        from_last[np.arange(len(from_last)), from_last.argmin(axis=1)] = chosen
    return np.asarray(from_last[:, ::-1] == chosen)


def seat(playing: Wholes, group_of_last: Wholes, seats: int) -> Wholes:
    """`playing`, which is in order, rearranged by event, seat and table. Side a sits first.

    Those passed down head the next group, so each run of `seats` entrants belongs to the group of
    its last. `group_of_last` is that entrant's wins, or anything that changes when they do.
    """
    opens_group = np.ones(group_of_last.shape, np.bool_)
    np.not_equal(group_of_last[:, 1:], group_of_last[:, :-1], out=opens_group[:, 1:])
    first_tables = np.flatnonzero(opens_group)
    sizes = np.concatenate([first_tables[1:], [opens_group.size]]) - first_tables
    by_event = (len(playing), 1, -1)
    first_seats = np.repeat(first_tables * (seats - 1), sizes) + np.arange(opens_group.size)
    positions = np.repeat(sizes, sizes).reshape(by_event) * np.arange(seats)[:, None]
    positions += first_seats.reshape(by_event)
    return np.asarray(playing.take(positions))
