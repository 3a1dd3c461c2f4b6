"""What `celery -A ratings.site.celery worker` and `beat` start from."""

import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ratings.site.settings")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from ratings.broker import app

app.autodiscover_tasks(["ratings"])
