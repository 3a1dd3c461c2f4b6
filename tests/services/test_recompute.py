import datetime as dt
import random

import pytest

from ratings.models import Correction, Pool, Race, SeasonTable, Snapshot
from ratings.services import edits
from tests.invented import RACE_HEADER as HEADER
from tests.invented import race_rows, run, table


def derived():
    snapshots = Snapshot.objects.order_by("pool", "season", "turn", "competitor")
    tables = SeasonTable.objects.order_by("pool", "season")
    return (
        list(
            snapshots.values_list(
                "pool", "season", "date", "turn", "event", "competitor", "before", "expected", "k", "after"
            )
        ),
        [
            (*row, bytes(ledger))
            for *row, ledger in tables.values_list(
                "pool", "season", "k", "provisional", "leaders", "score", "ledger"
            )
        ],
    )


def top(*options):
    return table("rankings", "biathlon", "--gender", "women", *options)


@pytest.mark.parametrize("seed", range(4))
def test_an_incremental_recompute_equals_a_full_one(take, seed):
    rng = random.Random(seed)
    edits.set_parameters("biathlon", {"discount_inactive": str(seed % 2)})
    for _ in range(14):
        date = dt.date(rng.choice([2020, 2021, 2023, 2024, 2025]), 12, rng.randint(1, 5))
        field = rng.sample("abcdefghij", rng.randint(1, 10))
        rows = race_rows(f"r{date.year}-{rng.randrange(2)}", date, field, rng.choice(["sprint", "pursuit"]))
        assert not take(HEADER, rows).problems
        if rng.random() < 0.15:
            edits.delete_races([rng.choice(Race.objects.order_by("pk")).pk])
    run("recompute")
    incremental = derived()
    run("recompute", "biathlon", "--full")
    assert derived() == incremental
    assert incremental[0]


def test_a_new_race_in_the_running_season_touches_only_its_own_pools_and_nothing_earlier(take):
    take(
        HEADER,
        race_rows("r1", "2024-12-01", "abc")
        + race_rows("r2", "2025-12-01", "abcd")
        + race_rows("r3", "2025-12-02", "ab", "pursuit"),
    )
    earlier = list(Snapshot.objects.order_by("pk").values())
    pursuit = Pool.objects.get(list="pursuit").computed_at
    take(HEADER, race_rows("r4", "2026-01-10", "dcbaefgh"))
    assert list(Snapshot.objects.filter(date__lt="2026-01-10").order_by("pk").values()) == earlier
    assert Pool.objects.get(list="pursuit").computed_at == pursuit


def test_the_first_of_july_settles_k(take, mid_january):
    take(HEADER, race_rows("r1", "2024-12-01", "abcdef") + race_rows("r2", "2025-12-01", "xyz"))
    mid_january.move_to(dt.datetime(2026, 6, 30, 23, tzinfo=dt.UTC))
    assert {row["id"]: row["rating"] for row in top()}["x"] == 1301  # last winter's K of 1
    mid_january.move_to(dt.datetime(2026, 7, 1, 1, tzinfo=dt.UTC))
    assert {row["id"]: row["rating"] for row in top()}["x"] == 1302  # half as many results, so K is 2
    assert "K was settled" in Correction.objects.get().change


def test_rankings_on_a_date(take):
    take(
        HEADER,
        race_rows("r1", "2020-12-01", "ab")
        + race_rows("r2", "2020-12-09", "ba")
        + race_rows("r3", "2023-12-09", "cd"),
    )
    assert top("--date", "2020-11-30") == []
    assert [(row["id"], row["rating"], row["change"]) for row in top("--date", "2020-12-01")] == [
        ("a", 1300.5, 0.5),
        ("b", 1299.5, -0.5),
    ]
    gap = top("--date", "2021-06-30")[0]["rating"] - 1300
    assert top("--date", "2021-07-01")[0]["rating"] - 1300 == pytest.approx(0.85 * gap)
    assert top("--date", "2022-07-01") == []
    assert top("--date", "2022-07-01", "--all")[0]["rating"] - 1300 == pytest.approx(0.85**2 * gap)


def test_time_at_number_one(take, client):
    take(
        HEADER,
        race_rows("r1", "2025-12-01", "ab")
        + race_rows("r2", "2025-12-11", "bcda")
        + race_rows("r3", "2025-12-13", "bc"),
    )
    rows = client.get("/api/v1/number-ones/?sport=biathlon&gender=women").json()["results"]
    assert [(row["id"], row["days"]) for row in rows] == [("a", 10), ("b", 3)]
