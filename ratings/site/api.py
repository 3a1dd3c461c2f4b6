"""The API's addresses, from both apps."""

from django.urls import include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularJSONAPIView

from ratings.site import api_docs
from ratings.site.search import search
from ratings.views.base import public

schema = public(SpectacularJSONAPIView.as_view())

urlpatterns = [
    path("", include("ratings.api.urls")),
    path("", include("lab.api")),
    path("search/", search),
    path("schema/", schema, name="schema"),
    path("docs/", api_docs.page),
    path("", RedirectView.as_view(url="docs/")),
]
