from django.contrib import admin
from django.urls import include, path

from ratings.site import errors

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/v1/", include("ratings.site.api")),
    path("", include("ratings.site.health")),
    path("", include("ratings.site.sitemaps")),
    path("", include("lab.urls")),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
