import json

import pytest

from ratings.models import Import
from ratings.services import imports, work
from tests.invented import write


@pytest.fixture
def take(db, mid_january, tmp_path):
    """Imports a header and rows, or JSON data, or a page, and returns the report. Only ratings follow."""

    def take(header, rows=None, **facts):
        path = write(tmp_path, header, rows) if rows is not None else tmp_path / "upload"
        if rows is None:
            path.write_text(header if isinstance(header, str) else json.dumps(header), encoding="utf-8")
        report = imports.run(Import(name="test", via="command", facts=facts), imports.read(path, facts))
        work.finish_ratings()
        return report

    return take
