import pytest

from tests.faults.site import Site


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path / "home")
    site.env["DJANGO_SETTINGS_MODULE"] = "ratings.site.settings"
    yield site
    site.close()
