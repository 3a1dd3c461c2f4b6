from django.urls import path, re_path
from django.views.generic import RedirectView

from ratings.engine.sports import GENDER_CODES, SPORTS
from ratings.views import (
    accuracy,
    compare,
    corrections,
    games,
    nhl,
    odds,
    races,
    sharing,
    teams,
    what_if,
    winter,
)

SPORT = f"^(?P<sport>{'|'.join(SPORTS)})/"
GENDER = f"{SPORT}(?P<gender>{'|'.join(GENDER_CODES)})/"
LIST = f"{GENDER}(?P<name>[a-z-]+)/"

urlpatterns = [
    path("nhl/", nhl.rankings),
    path("nhl/odds/", odds.cup_odds),
    path("nhl/what-if/", what_if.picks),
    path("nhl/games/", games.schedule),
    path("nhl/games/<int:pk>/", games.game),
    path("nhl/standings/", nhl.league_table),
    path("nhl/history/", nhl.history),
    path("nhl/teams/<slug:code>/", teams.team),
    path("nhl/teams/<slug:code>/seasons/", teams.seasons),
    path("nhl/teams/<slug:code>/games/", teams.schedule),
    re_path(f"{SPORT}$", winter.hub),
    re_path(f"{SPORT}races/$", races.calendar),
    re_path(f"{GENDER}$", RedirectView.as_view(url="/%(sport)s/%(gender)s/overall/", query_string=True)),
    re_path(f"{LIST}$", winter.rankings),
    re_path(f"{LIST}peaks/$", winter.peaks),
    re_path(f"{LIST}nations/$", winter.nations),
    path("athletes/<int:pk>/", races.athlete),
    path("races/<int:pk>/", races.race),
    path("compare/", compare.comparison),
    path("accuracy/", accuracy.record),
    path("corrections/", corrections.corrections_list),
    re_path(r"^embed/(?P<what>rankings|odds)/$", sharing.embed),
    re_path(r"^share/(?P<what>rankings|odds)\.png$", sharing.image),
]
