"""One address for each kind of page and endpoint, on `small_site`."""

from ratings.models import Athlete, Game, Race

PAGES = """
/ /nhl/ /nhl/?list=xg&date=2026-01-09 /nhl/odds/ /nhl/games/ /nhl/games/{played}/ /nhl/games/{fixture}/
/nhl/standings/ /nhl/teams/TOR/ /nhl/teams/TOR/seasons/ /nhl/teams/TOR/games/?season=2025-26
/nhl/odds/?by=conference /nhl/history/ /nhl/what-if/?g{fixture}=home /biathlon/
/biathlon/women/sprint/ /biathlon/women/overall/peaks/ /biathlon/women/overall/nations/ /biathlon/races/
/races/{race}/ /races/{coming}/ /athletes/{athlete}/ /compare/?a=TOR&b=BOS /compare/?a={athlete}&b={rival}
/accuracy/ /accuracy/?sport=biathlon /corrections/ /search/?q=a /embed/rankings/ /embed/odds/
"""
ENDPOINTS = """
rankings/ rankings/?sport=biathlon snapshots/ snapshots/?athlete={athlete} peaks/?sport=biathlon
number-ones/?sport=biathlon nations/?sport=biathlon compare/?a=TOR&b=BOS corrections/ teams/ teams/TOR/
games/?date=2026-01-14 games/?status=scheduled games/{fixture}/ games/{played}/models/ standings/
history/best-teams/ history/upsets/ history/xg/ odds/ odds/bracket/ odds/history/
odds/what-if/?home={fixture} odds/teams/TOR/points/ odds/teams/TOR/seeds/ athletes/ athletes/{athlete}/
athletes/{athlete}/lists/ athletes/{athlete}/races/ athletes/{athlete}/meetings/?other={rival} races/
races/{race}/ races/{race}/results/ races/{coming}/odds/ accuracy/ accuracy/calibration/ accuracy/sweep/
accuracy/predictions/ search/?q=a
"""


def _filled(text):
    women, games = Race.objects.filter(gender="W").order_by("date"), Game.objects.order_by("date", "pk")
    race = women.filter(final=True, discipline="sprint").last()
    athlete, rival = Athlete.objects.filter(results__race=race, results__place__lte=2).order_by("pk")
    return text.format(
        played=games.filter(status="final").last().pk,
        fixture=games.filter(status="scheduled").first().pk,
        race=race.pk,
        coming=women.filter(final=False).first().pk,
        athlete=athlete.pk,
        rival=rival.pk,
    ).split()


def pages():
    return _filled(PAGES)


def endpoints():
    return [f"/api/v1/{path}" for path in _filled(ENDPOINTS)]
