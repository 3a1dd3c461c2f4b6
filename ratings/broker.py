"""The Celery app, apart from the tasks so that a worker can load it before Django."""

from celery import Celery

app = Celery("frostrank")
app.config_from_object("django.conf:settings", namespace="CELERY")
