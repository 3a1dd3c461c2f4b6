"""What the race forecast remembers of each athlete, fetched and stored a race at a time."""

import numpy as np

from ratings.engine.events import Floats, Ints
from ratings.engine.systems import State

FACTS = 11  # the rows that hold one number for each athlete


class Athletes:
    """Named views of a table with a column for each athlete. Change them in place."""

    def __init__(self, table: Floats, parts: int) -> None:
        self.table = table
        (
            # The athlete's latest race. Day 0 marks someone unknown.
            self.day,
            self.season,
            self.race_number,
            self.debut,  # the season of the first
            # Individual races only, from here on.
            self.starts,
            self.result_day,
            self.result,  # share of the field beaten on that day
            self.contention,  # running mean of 1 / place
            self.volatility,  # running mean of how much more surprising than usual the results are
            self.failures,  # fading count of races not finished
            self.expected_failures,  # the same for an average starter of those races
        ) = table[:FACTS]
        self.mean = table[FACTS : FACTS + parts]
        self.event_starts = table[FACTS + parts : -(parts**2)]
        self.covariance = table[-(parts**2) :].reshape(parts, parts, table.shape[1])


class Roster:
    def __init__(self, parts: int, events: int) -> None:
        self._parts = parts
        self._rows: dict[int, int] = {}
        # One row for each athlete. Row 0 stays blank, and stands for anyone unknown.
        self._table = np.zeros((1, FACTS + parts + events + parts**2))
        # Covariances are symmetric, so a dump holds each pair once.
        columns = np.arange(self._table.shape[1])
        square = columns[-(parts**2) :].reshape(parts, parts)
        square[:] = np.minimum(square, square.T)
        self._packed, self._unpacked = np.unique(columns, return_inverse=True)

    def fetch(self, ids: Ints) -> Athletes:
        """A copy, turned so that arithmetic runs along the athletes."""
        row = self._rows.get
        rows = [row(athlete, 0) for athlete in ids.tolist()]
        return Athletes(self._table.take(rows, axis=0).T.copy(), self._parts)

    def store(self, ids: Ints, table: Floats) -> None:
        known = self._rows
        rows = [known.get(athlete) or known.setdefault(athlete, len(known) + 1) for athlete in ids.tolist()]
        if len(known) >= len(self._table):
            self._table = np.concatenate([self._table, np.zeros((len(known), len(table)))])
        self._table[rows] = table.T

    def forget(self, before_season: int) -> None:
        """Drops everyone whose latest race is older, so that the state does not grow with history."""
        ids, table = self._everyone()
        keep = Athletes(table.T, self._parts).season >= before_season
        self._reset(ids[keep], table[keep])

    def dump(self) -> State:
        ids, table = self._everyone()
        return {"athletes": ids, "table": table[:, self._packed]}

    def load(self, state: State) -> None:
        self._reset(state["athletes"], state["table"][:, self._unpacked])

    def _everyone(self) -> tuple[Ints, Floats]:
        return np.array(list(self._rows), np.int64), self._table[1 : len(self._rows) + 1]

    def _reset(self, ids: Ints, table: Floats) -> None:
        self._rows = {athlete: row for row, athlete in enumerate(ids.tolist(), 1)}
        self._table = np.concatenate([self._table[:1], table])
