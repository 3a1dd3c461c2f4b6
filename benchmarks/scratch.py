import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit


@contextmanager
def scratch_site(postgres: str = "") -> Iterator[Path]:
    """An empty site for this process and its children."""
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ.update(
            FROSTRANK_HOME=home, DJANGO_SETTINGS_MODULE="ratings.site.settings", OPENBLAS_NUM_THREADS="1"
        )
        os.environ.update(
            FROSTRANK_API_RATE="9999999", FROSTRANK_SIMULATION_RATE="9999999", FROSTRANK_LOG_LEVEL="WARNING"
        )
        if postgres:
            import psycopg

            server, name = (
                stack.enter_context(psycopg.connect(postgres, autocommit=True)),
                f"frostrank_bench_{os.getpid()}",
            )
            server.execute(f"CREATE DATABASE {name}")
            stack.callback(server.execute, f"DROP DATABASE {name} WITH (FORCE)")
            os.environ["DATABASE_URL"] = urlsplit(postgres)._replace(path=f"/{name}").geturl()
        import django

        django.setup()
        yield Path(home)
