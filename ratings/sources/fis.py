"""A results or start-list page saved from the FIS website."""

import datetime as dt
import re
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ratings.engine.events import winter_season
from ratings.engine.sports import SPORTS
from ratings.sources import wording
from ratings.sources.dates import parse_date, parse_start
from ratings.sources.limits import MAX_NAME, MAX_PAGE_TAGS, MAX_TEAM
from ratings.sources.nations import nation_code
from ratings.sources.parsing import parse_id, parse_season, parse_text, quoted, required, squash
from ratings.sources.races import add_race, ask_for, parse_athlete, whole_race
from ratings.sources.records import Batch, EntryRecord, Facts, RaceRecord, SourceError

_TITLE = re.compile(
    r"(?:FIS \| )?(?P<series>.*?) (?:Results|Start List) - "
    r"(?P<venue>.*?)(?: \(\w{3}\))? (?P<season>\d{4}/\d{4})"
)
_GENDER = re.compile(r"(?i)\b(men|women|ladies|mixed)\b")
_TEAM_ROW, _MEMBER_ROW = "table-row_theme_main", "table-row_theme_additional"


def read_page(html: str, facts: Facts, today: dt.date) -> Batch:
    if html.count("<") - html.count("</") > MAX_PAGE_TAGS:
        raise SourceError(f"The HTML page has more than {MAX_PAGE_TAGS:,} tags, far more than a FIS page.")
    page = LexborHTMLParser(html)
    table = next((head for head in page.css(".thead")[:100] if _is_results(_headings(head))), None)
    while table and "table" not in _classes(table):
        table = table.parent
    if table is None:
        if re.search(r"(?i)no (competition|results?) found", html) or page.css_first(".event-header"):
            raise SourceError(
                "This FIS page has no results or start list. Save it again once they are shown."
            )
        raise SourceError(
            "The file is an HTML page, not CSV or JSON, and it holds no FIS results. "
            "If it was downloaded, the site may have sent a login, licence or error page instead."
        )
    batch = Batch("FIS page", "fis")
    with whole_race():
        race = _race(page, table, facts)
        _read_rows(batch, race, table)
    if not race.entries and not batch.problems:
        raise SourceError("This FIS page has a table of results with no athletes in it.")
    add_race(batch, race, today)
    return batch


def _race(page: LexborHTMLParser, table: LexborNode, facts: Facts) -> RaceRecord:
    headings = _headings(table)
    title = match.groupdict() if (match := _TITLE.match(_text(page.css_first("title"))[:300])) else {}
    kind = _text(page.css_first(".event-header__kind"))
    chosen = page.css_first("select#raceid option[selected]")
    sector = re.search(r"sectorcode=(\w+)", table.html or "")
    sport = wording.parse_sport(sector[1] if sector else facts.sport) if sector or facts.sport else ""
    wording.check_rated(kind)
    # Without its header, a training run differs from a race only in awarding no points.
    timed_only = "time" in headings and not any("points" in heading for heading in headings)
    if sport == "alpine" and not kind and timed_only:
        raise wording.NotRated("training")
    level = _level(
        _text(chosen).partition("|")[2],
        _text(page.css_first(".event-header__subtitle")),
        title.get("series", ""),
        facts.level,
    )

    gender = named[1].lower() if (named := _GENDER.search(kind)) else facts.gender
    if gender == "mixed":
        raise SourceError("The page of a mixed event does not give athletes' genders. Import it as a table.")
    stamp = page.css_first(".event-header__date [data-date]")
    date = (
        parse_date(_attribute(stamp, "data-date") or shown)
        if (shown := _text(page.css_first(".date__full"))) or stamp
        else facts.date
    )
    ask_for(
        "The page does not describe its race",
        sport=sport,
        date=date,
        gender=gender,
        discipline=kind or facts.discipline,
    )
    date = required(date, "date")
    hill_size = wording.parse_hill_size("", kind or facts.discipline)
    race = RaceRecord(
        line=0,
        sport=sport,
        date=date,
        season=parse_season(title["season"]) if title else winter_season(date),
        genders=wording.parse_gender(gender),
        discipline=_discipline(sport, kind, facts.discipline, hill_size),
        final=headings[0] == "rank",
        source_id=parse_id(_attribute(chosen, "value"), "race id"),
        start=parse_start(_attribute(stamp, "data-iso-date"), date),
        level=level,
        venue=parse_text(title.get("venue") or facts.venue, "venue", MAX_NAME),
        hill_size=hill_size,
    )
    if sport == "cross-country":
        race.technique = wording.parse_technique("", kind) or wording.parse_technique(
            facts.technique, facts.discipline
        )
    return race


def _discipline(sport: str, kind: str, stated: str, hill_size: int | None) -> str:
    with suppress(wording.UnknownDiscipline):
        return wording.parse_discipline(sport, kind or stated, hill_size)
    return wording.parse_discipline(sport, stated or kind, hill_size)


def _level(category: str, subtitle: str, series: str, stated: str) -> str:
    for text in (category, subtitle, series):
        with suppress(wording.UnknownLevel):
            if level := wording.parse_level(text):
                return level
    # An old page's title names only the sport, but a category that is not known is no reason to guess.
    return wording.parse_level(stated or category or subtitle)


def _read_rows(batch: Batch, race: RaceRecord, table: LexborNode) -> None:
    headings, status = _headings(table), ""
    team_event = SPORTS[race.sport].disciplines[race.discipline].team
    team: dict[str, str] = {}
    for row in table.css(".thead_slave, .table-row"):
        # Non-finishers follow the ranked, under headings such as "Did not finish 1st run".
        if "thead_slave" in _classes(row):
            status = wording.parse_status(re.split(" for | in ", _text(row))[0])
            continue
        cells = dict(reversed(list(zip(headings, map(_cell_text, _cells(row)), strict=False))))
        cells["nation"] = _text(row.css_first(".country__name-short")) or cells.get("nation", "")
        name = cells.get("athlete", "")
        if team_event and _TEAM_ROW in _classes(row):
            team = cells
            continue
        if team_event != (_MEMBER_ROW in _classes(row)):
            raise ValueError(
                f"its rows are of {'individuals' if team_event else 'teams'}, unlike a {race.discipline}"
            )
        try:
            code = cells.get("fiscode", "")
            if code and not code.isdecimal():
                raise ValueError(f"{quoted(code)} is not a FIS code")
            source_id = parse_id(code and f"fis-{code}", "athlete id")
            entry = EntryRecord(0, source_id, parse_athlete(name), race.genders)
            entry.nation = nation_code((team.get("nation") or cells["nation"])[:MAX_NAME])
            entry.team = parse_text(team.get("athlete", ""), "team", MAX_TEAM)
            if race.final:
                entry.place, entry.status = wording.parse_outcome((team or cells).get("rank", ""), status)
            race.entries.append(entry)
        except ValueError as error:
            batch.refuse(0, f"{quoted(name)}: {error}")


def _is_results(headings: list[str]) -> bool:
    return "athlete" in headings and headings[0] in ("rank", "order", "bib")


def _headings(table: LexborNode) -> list[str]:
    head = table.css_first(".thead")
    headings = [squash(_text(cell)) for cell in _cells(head)] if head else []
    return ["athlete" if heading == "name" and "fiscode" in headings else heading for heading in headings]


def _cells(row: LexborNode) -> list[LexborNode]:
    grid = row.css_first(".container > .g-row")
    return [cell for cell in grid.iter() if cell.tag == "div"] if grid else []


def _cell_text(cell: LexborNode) -> str:
    # An athlete's cell may also name the maker of the skis.
    return _text(cell.css_first(".athlete-name") or cell).strip(" *")


def _text(node: LexborNode | None) -> str:
    return " ".join(node.text(separator=" ").split()) if node else ""


def _attribute(node: LexborNode | None, name: str) -> str:
    return (node and node.attributes.get(name)) or ""


def _classes(node: LexborNode) -> list[str]:
    return _attribute(node, "class").split()
