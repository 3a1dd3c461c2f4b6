from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from ratings.site import errors, front, search

urlpatterns = [
    path("", front.front),
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}ratings/icon.svg")),
    path("search/", search.page),
    path("admin/", admin.site.urls),
    path("api/v1/", include("ratings.site.api")),
    path("", include("ratings.site.health")),
    path("", include("ratings.site.sitemaps")),
    path("", include("lab.urls")),
    path("", include("ratings.views.urls")),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
