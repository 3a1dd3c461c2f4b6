"""The invented season that the fault tests start from, and its ratings worked out the plain way."""

import datetime as dt
from collections import defaultdict

import pytest

from tests import invented

PLAYED_UNTIL = dt.date(2026, 1, 14)
SEASON = invented.season_rows(rounds=9)
PLAYED = [row for row in SEASON if row[0] <= PLAYED_UNTIL]
TO_COME = [row for row in SEASON if row[0] > PLAYED_UNTIL]


def games_file(folder, rows, name="games.csv"):
    return invented.write(folder, invented.GAME_HEADER, rows, name)


def reversed_score(row):
    return [*row[:3], row[4], row[3], row[5]]


def ratings_after(rows):
    """By team. Of two rows for one game, the later counts."""
    ratings = defaultdict(lambda: 1505.0)
    for _, home, away, home_goals, away_goals, _ in sorted({tuple(row[:3]): row for row in rows}.values()):
        chance = 1 / (1 + 10 ** ((ratings[away] - ratings[home] - 50) / 400))
        change = 12 * ((home_goals > away_goals) - chance)
        ratings[home] += change
        ratings[away] -= change
    return pytest.approx(dict(ratings), abs=1e-9)


def plant():
    """Runs inside a site's own process."""
    import time_machine
    from django.conf import settings
    from django.contrib.auth.models import User

    from ratings.models.tokens import ApiToken, token_digest
    from tests.faults.site import PASSWORD, TOKEN
    from tests.ops.editors import editors_work

    editor = User.objects.create_superuser("editor", password=PASSWORD)
    ApiToken.objects.create(user=editor, name="tests", digest=token_digest(TOKEN))
    with time_machine.travel(dt.datetime(2026, 1, 15, 12, tzinfo=dt.UTC)):
        invented.run("parameters", "nhl", "--set", "runs=500")
        invented.load_sample()
        fixtures = [[*row[:3], "", "", ""] for row in TO_COME]
        invented.load(settings.HOME, invented.GAME_HEADER, [*PLAYED, *fixtures])
        editors_work(editor)
    invented.run("recompute")  # settles the winter, which is over by the real clock
