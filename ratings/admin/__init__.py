from django.contrib import admin

from ratings.admin import athletes, derived, games, imports, league, parameters, races, tokens, yardsticks

__all__ = ["athletes", "derived", "games", "imports", "league", "parameters", "races", "tokens", "yardsticks"]

admin.site.site_header = admin.site.site_title = "Frostrank"
