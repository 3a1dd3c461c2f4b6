import datetime as dt
import json

from selectolax.lexbor import LexborHTMLParser

from ratings.views.charts import Line, line_chart


def test_a_long_line_is_thinned_but_keeps_each_peak():
    values = [1500.0] * 7000
    values[1234], values[4321], values[6998] = 1700, 1611, 1400
    points = [(dt.date(2000, 1, 1) + dt.timedelta(day), value) for day, value in enumerate(values)]
    chart = LexborHTMLParser(line_chart("Rating", [Line("Rating", points)])).css_first(".chart")
    [line] = json.loads(chart.attributes["data-tips"])
    assert len(line["spots"]) < 410
    assert {spot[3] for spot in line["spots"]} == {"1500", "1700", "1611", "1400"}
