from django.contrib import admin
from django.urls import include, path

from ratings.site import errors, front, search

urlpatterns = [
    path("", front.front),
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
