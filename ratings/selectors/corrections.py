import datetime as dt
from dataclasses import dataclass

from ratings.models import Correction
from ratings.selectors.rows import Rows, columns


@dataclass(frozen=True)
class CorrectionRow:
    id: int
    made_at: dt.datetime
    sport: str
    subject: str
    change: str
    url: str


def corrections(sport: str | None = None) -> Rows[CorrectionRow]:
    found = Correction.objects.filter(**({"sport": sport} if sport else {})).order_by("-pk")
    return Rows(
        found.values_list(*columns(CorrectionRow)), lambda chosen: [CorrectionRow(*row) for row in chosen]
    )
