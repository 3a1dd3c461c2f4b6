"""The admin's frame: its login, and its pages grouped by the job that an editor has come to do."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import path

from ratings.site.login import LoginForm

GROUPS = {
    "The Lab": "Post Term Image Tag",
    "Results": "Import Game Race Result Athlete Merge Correction Feed",
    "The league": "Season Club Team",
    "Rating models": "Parameter SportSetting Fit Yardstick",
    "Worked out": "Pool Snapshot OddsRun GamePrediction RacePrediction",
    "Accounts": "User Group ApiToken",
}


class AdminSite(admin.AdminSite):
    login_form = LoginForm
    login_template = "account/login.html"

    def get_urls(self) -> list[Any]:
        from ratings.site.enrolment import two_factor

        return [path("two-factor/", self.admin_view(two_factor), name="two_factor"), *super().get_urls()]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        if app_label:
            return apps
        allowed = {model["object_name"]: (app, model) for app in apps for model in app["models"]}
        groups = []
        for title, names in GROUPS.items():
            if found := [allowed[name] for name in names.split() if name in allowed]:
                groups.append(found[0][0] | {"name": title, "models": [model for _, model in found]})
        return groups
