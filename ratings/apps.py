from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        post_migrate.connect(_install, sender=self)


def _install(**signal: Any) -> None:
    from ratings.services.install import install

    install()
