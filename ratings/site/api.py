"""The API's addresses, from both apps."""

from django.urls import include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from ratings.site.search import search
from ratings.views.base import public

schema = public(SpectacularJSONAPIView.as_view())

urlpatterns = [
    path("", include("ratings.api.urls")),
    path("", include("lab.api")),
    path("search/", search),
    path("schema/", schema, name="schema"),
    path(
        "docs/", SpectacularSwaggerSplitView.as_view(url_name="schema", template_name="ratings/api_docs.html")
    ),
    path("", RedirectView.as_view(url="docs/")),
]
