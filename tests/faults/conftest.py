import shutil

import pytest

from tests.faults.servers import Postgres, Redis
from tests.faults.site import Site

DATABASES = ("sqlite", "postgresql")


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as server:
        yield server


@pytest.fixture(scope="session")
def planted():
    """For each database, a site that is made once and then copied."""
    return {}


@pytest.fixture
def new_site(request, planted, tmp_path_factory):
    sites = []

    def make(database, like="template0"):
        url = request.getfixturevalue("postgres").new_database(like) if database == "postgresql" else ""
        site = Site(tmp_path_factory.mktemp(database), url)
        sites.append(site)
        return site

    def new(database, *, empty=False):
        if empty:
            return make(database)
        if database not in planted:
            first = make(database)
            first.run("migrate")
            first.python("from tests.faults import league; league.plant()")
            planted[database] = first
        site = make(database, like=planted[database].database_url.rpartition("/")[2])
        shutil.copytree(planted[database].home, site.home, dirs_exist_ok=True)
        return site

    yield new
    for site in sites:
        site.close()


@pytest.fixture(params=DATABASES)
def site(request, new_site):
    """On each database, with no broker."""
    return new_site(request.param)


@pytest.fixture
def production(new_site, redis):
    """On PostgreSQL and Redis. Each test starts the processes that it needs."""
    site = new_site("postgresql")
    site.env["REDIS_URL"] = redis.url
    return site
