"""What the race forecast remembers of each athlete: one record each, fetched and stored a race at a time."""

import numpy as np

from ratings.engine.events import Ints
from ratings.engine.systems import State


class Roster:
    def __init__(self, parts: int, events: int) -> None:
        fields = [
            ("mean", float, parts),
            ("covariance", float, (parts, parts)),
            # The athlete's latest race. Day 0 marks someone unknown.
            ("day", float),
            ("season", float),
            ("race_number", float),
            ("debut", float),
            # Individual races only, from here on.
            ("starts", float),
            ("event_starts", float, events),
            ("result_day", float),
            ("result", float),  # share of the field beaten on that day
            ("contention", float),  # running mean of 1 / place
            ("volatility", float),  # running mean of how much more surprising than usual the results are
            ("failures", float),  # fading count of races not finished
            ("expected_failures", float),  # the same for an average starter of those races
        ]
        self._dtype = np.dtype(fields)
        self._upper = np.triu_indices(parts)
        self._rows: dict[int, int] = {}
        self._records = np.zeros(1, self._dtype)  # row 0 stays blank, and stands for anyone unknown

    def fetch(self, athletes: Ints) -> np.ndarray:
        """A copy of their records."""
        row = self._rows.get
        return self._records.take([row(athlete, 0) for athlete in athletes.tolist()])

    def store(self, athletes: Ints, records: np.ndarray) -> None:
        known = self._rows
        rows = [known.get(a) or known.setdefault(a, len(known) + 1) for a in athletes.tolist()]
        if len(known) >= len(self._records):
            self._records = np.append(self._records, np.zeros(len(known), self._dtype))
        self._records.put(rows, records)

    def forget(self, before_season: int) -> None:
        """Drops everyone whose latest race is older, so that the state does not grow with history."""
        athletes, records = self._everyone()
        keep = records["season"] >= before_season
        self._reset(athletes[keep], records[keep])

    def dump(self) -> State:
        athletes, records = self._everyone()
        state = {name: records[name].copy() for name in self._dtype.names or ()}
        return state | {"athletes": athletes, "covariance": records["covariance"][:, *self._upper]}

    def load(self, state: State) -> None:
        records = np.zeros(len(state["athletes"]), self._dtype)
        for name in self._dtype.names or ():
            if name != "covariance":
                records[name] = state[name]
        above, beside = self._upper
        records["covariance"][:, above, beside] = state["covariance"]
        records["covariance"][:, beside, above] = state["covariance"]
        self._reset(state["athletes"], records)

    def _everyone(self) -> tuple[Ints, np.ndarray]:
        return np.array(list(self._rows), np.int64), self._records[1 : len(self._rows) + 1]

    def _reset(self, athletes: Ints, records: np.ndarray) -> None:
        self._rows, self._records = {}, np.zeros(1, self._dtype)
        self.store(athletes, records)
