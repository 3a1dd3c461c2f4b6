from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class SiteConfig(AppConfig):
    default = True
    name = "ratings.site"
    label = "frostrank"


class AdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "ratings.site.admin_site.AdminSite"

    def ready(self) -> None:
        from django.contrib import admin
        from django_otp.plugins.otp_static.models import StaticDevice
        from django_otp.plugins.otp_totp.models import TOTPDevice

        super().ready()
        # Their pages would show one editor another's keys. Each editor has a page of their own instead.
        admin.site.unregister([StaticDevice, TOTPDevice])
