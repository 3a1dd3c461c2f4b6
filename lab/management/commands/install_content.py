from typing import Any

from lab.content import install
from ratings.management import base


class Command(base.Command):
    help = "Publishes the built-in methodology posts and glossary. Never overwrites an editor's changes."

    def handle(self, *args: Any, **options: Any) -> None:
        self.say("\n".join(install()) or "Nothing to add or update.")
