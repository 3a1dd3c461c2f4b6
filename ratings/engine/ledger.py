"""A list's table of competitors, and the snapshots that move it."""

import numpy as np

# Days are ordinals. The byte order is fixed because these arrays are stored.
LEDGER = np.dtype(
    [
        ("id", "<i4"),
        ("rating", "<f8"),
        ("starts", "<i4"),
        ("last_day", "<i4"),
        ("last_season", "<i2"),
        ("peak", "<f8"),
        ("peak_day", "<i4"),
    ]
)
SNAPSHOT = np.dtype(
    [(name, "<i4") for name in ("competitor", "event", "day", "turn")]
    + [(name, "<f8") for name in ("before", "expected", "actual", "k", "after")]
)


def empty() -> np.ndarray:
    return np.zeros(0, LEDGER)


def including(ledger: np.ndarray, ids: np.ndarray) -> np.ndarray:
    """A copy, sorted by id, with a blank row for each id that is new."""
    everyone = np.union1d(ledger["id"], ids)
    grown = np.zeros(len(everyone), LEDGER)
    grown["id"], grown["peak"] = everyone, -np.inf
    grown[everyone.searchsorted(ledger["id"])] = ledger
    return grown


def applied(ledger: np.ndarray, season: int, snapshots: np.ndarray) -> np.ndarray:
    """The ledger after a season's `snapshots`, which are in order."""
    ledger = including(ledger, snapshots["competitor"])
    rows = ledger["id"].searchsorted(snapshots["competitor"])
    ledger["starts"] += np.bincount(rows, minlength=len(ledger))
    raced, from_end = np.unique(rows[::-1], return_index=True)
    last = snapshots[len(rows) - 1 - from_end]
    ledger["rating"][raced], ledger["last_day"][raced] = last["after"], last["day"]
    ledger["last_season"][raced] = season
    by_height = np.lexsort((-snapshots["after"], rows))
    best = snapshots[by_height[rows[by_height].searchsorted(raced)]]
    higher = best["after"] > ledger["peak"][raced]
    ledger["peak"][raced[higher]] = best["after"][higher]
    ledger["peak_day"][raced[higher]] = best["day"][higher]
    return ledger


def is_active(last_season: np.ndarray, season: int) -> np.ndarray:
    return last_season >= season - 1


def ranks(ratings: np.ndarray) -> np.ndarray:
    """1 for the highest; equal ratings share a rank."""
    return np.sort(-ratings).searchsorted(-ratings) + 1
