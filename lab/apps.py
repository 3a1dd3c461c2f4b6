from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class LabConfig(AppConfig):
    name = "lab"
    verbose_name = "The Lab"

    def ready(self) -> None:
        post_migrate.connect(_install_groups, sender=self)


def _install_groups(**signal: Any) -> None:
    from lab.services.groups import install_groups

    install_groups()
