"""The ready-made groups. One that exists is left as the administrator has it."""

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connection, transaction

APPS = ("lab", "ratings")
EVERYTHING = "view add change delete"
# Models, and what may be done with them.
GROUPS = {
    "Writers": {"post": EVERYTHING, "image": "view add", "term": "view"},
    "Editors": {
        "post image term": EVERYTHING,
        "post": "publish",
        "tag sportsetting parameter": "view change",
    },
    "Data editors": {
        "game race result raceid athlete athleteid athletename yardstick": EVERYTHING,
        "import team club season correction": "view add change",
        "merge": "view add",
    },
}


@transaction.atomic
def install_groups() -> None:
    if Group._meta.db_table not in connection.introspection.table_names():
        return  # migrated backwards, or only another app was migrated
    for label in APPS:  # Django gets to some of them only after this runs
        create_permissions(apps.get_app_config(label), verbosity=0)
    results = [model._meta.model_name for model in apps.get_app_config("ratings").get_models()]
    for name, grants in GROUPS.items():
        group, created = Group.objects.get_or_create(name=name)
        if not created:
            continue
        codes = [
            f"{action}_{model}"
            for models, actions in grants.items()
            for model in models.split()
            for action in actions.split()
        ]
        if name == "Data editors":
            codes += [f"view_{model}" for model in results if model != "apitoken"]
        group.permissions.set(Permission.objects.filter(content_type__app_label__in=APPS, codename__in=codes))
