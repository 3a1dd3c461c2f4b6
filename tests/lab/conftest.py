import pytest

from tests.lab import helpers


@pytest.fixture(autouse=True)
def own_uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"


@pytest.fixture
def writer(db):
    return helpers.signed_in("writer", "Writers")


@pytest.fixture
def editor(db):
    return helpers.signed_in("editor", "Editors")
