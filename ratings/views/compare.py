"""Two teams or athletes, side by side."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from ratings.engine.sports import NHL, SPORTS
from ratings.selectors import games
from ratings.selectors.compare import compare
from ratings.selectors.rows import Invalid, NotFound
from ratings.views import queries as q
from ratings.views.base import public, show
from ratings.views.charts import Line, line_chart

MEETINGS = 12


@public
def comparison(request: HttpRequest) -> HttpResponse:
    asked = q.ask(request, a=q.text(""), b=q.text(""), discipline=q.text(""))
    context: dict[str, Any] = {"title": "Compare", **asked}
    if not (asked["a"] and asked["b"]):
        return show(request, "compare", "", context)
    try:
        found = compare(**asked)
    except (Invalid, NotFound) as error:
        return show(
            request,
            "compare",
            "",
            context | {"problem": str(error)},
            400 if isinstance(error, Invalid) else 404,
        )
    context |= {
        "title": f"{found.a.name} and {found.b.name}",
        "comparison": found,
        "chart": line_chart("Both ratings", [Line(side.name, side.history) for side in (found.a, found.b)]),
        "meetings": found.meetings[:MEETINGS],
    }
    if found.sport == NHL:
        met = games.matching(team=found.keys[0], opponent=found.keys[1], status="final")
        context["games"] = games.rows(met.reverse())[:MEETINGS]
    else:
        context["disciplines"] = SPORTS[found.sport].individual
    return show(request, "compare", found.sport, context)
