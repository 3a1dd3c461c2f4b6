import gc
import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ratings.site.settings")
application = get_wsgi_application()
get_resolver().check()  # loads every view now, so that the first reader does not wait for it
gc.freeze()  # and none of that need be looked at by the collector again

if settings.BACKGROUND_THREAD and not settings.REDIS_URL:
    from ratings.dispatch import start_thread

    start_thread()
