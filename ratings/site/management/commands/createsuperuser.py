from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from ratings.management import base


class Command(createsuperuser.Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        base.migrate()  # like every other command, it needs no earlier one
        return super().execute(*args, **options)
