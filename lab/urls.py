from django.urls import path, re_path

from lab.views import feed, glossary, posts

# The first word of each address under /lab/ is among drafts.RESERVED_SLUGS.
urlpatterns = [
    path("lab/", posts.index),
    path("lab/feed/", feed.feed),
    path("lab/archive/", posts.archive),
    path("lab/archive/<int:year>/", posts.archive),
    path("lab/tags/<slug:slug>/", posts.tagged),
    path("lab/preview/<str:token>/", posts.preview),
    re_path(r"^lab/images/(?P<name>[0-9a-f]{32}\.(?:png|jpg))$", posts.image),
    path("lab/<slug:slug>/", posts.post),
    path("glossary/", glossary.index),
    path("glossary/<slug:slug>/", glossary.term),
]
