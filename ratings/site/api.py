"""The API's addresses, from both apps."""

from django.urls import include, path

urlpatterns = [
    path("", include("lab.api")),
]
