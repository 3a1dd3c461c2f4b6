from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "ratings.site"
    label = "frostrank"
