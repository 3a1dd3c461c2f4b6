"""Nordic Numbers' own published ratings."""

import pytest

from ratings.models import Athlete, Race, Snapshot
from tests.invented import run
from tests.outside import outside, outside_rows


@pytest.mark.parametrize(
    ("sport", "name"),
    [("alpine", "alpine_combined_women"), ("cross-country", "cross_country_classic_sprints_men")],
)
def test_every_published_rating_is_reproduced(db, sport, name):
    path = f"expected/published_{name}.csv.gz"
    run("parameters", sport, "--set", "discount_inactive=false")
    run("import_results", outside(path))
    races, athletes = (dict(model.objects.values_list("pk", "source_id")) for model in (Race, Athlete))
    ours = {
        (races[race], athletes[athlete]): rest
        for race, athlete, *rest in Snapshot.objects.filter(pool__list="overall").values_list(
            "event", "competitor", "before", "after"
        )
    }
    rows = outside_rows(path)
    assert len(ours) == len(rows)
    for row in rows:
        before, after = ours[row["race_id"], row["athlete_id"]]
        assert abs(before - float(row["published_before"])) < 1e-9
        assert abs(after - float(row["published_after"])) < 1e-9
