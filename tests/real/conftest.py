import pytest
from django.db import connection, transaction

from tests.invented import run
from tests.outside import outside


@pytest.fixture(scope="module")
def loaded(request, django_db_setup, django_db_blocker):
    """The module's FILES, imported once for all of its tests."""
    paths = [outside(name) for name in request.module.FILES]
    with django_db_blocker.unblock(), transaction.atomic():
        run("import_results", *paths)
        connection.check_constraints()  # now, or PostgreSQL does it again after every test
        yield
        transaction.set_rollback(True)
