"""Small invented files in each source's shape."""

import datetime as dt
import io
import json
import tempfile
from dataclasses import replace
from pathlib import Path

import openpyxl

from ratings.sources.files import read
from ratings.sources.records import Facts

TODAY = dt.date(2026, 10, 1)


def read_data(data, **facts):
    """Read text, bytes or JSON data from a file whose name says nothing of its format."""
    if not isinstance(data, str | bytes):
        data = json.dumps(data)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return read(path, Facts(**facts), today=TODAY)


def clean(data, **facts):
    batch = read_data(data, **facts)
    assert batch.problems == []
    return batch


def problems(data, **facts):
    return [str(problem) for problem in read_data(data, **facts).problems]


def without_lines(batch):
    races = [
        replace(race, entries=[replace(entry, line=0) for entry in race.entries]) for race in batch.races
    ]
    return [replace(record, line=0) for record in batch.games + batch.xg + races]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def nhl_game(**changes):
    return {
        "id": 2025020001,
        "season": 20252026,
        "gameType": 2,
        "startTimeUTC": "2025-10-08T02:00:00Z",
        "venueTimezone": "America/Toronto",
        "gameState": "OFF",
        "gameScheduleState": "OK",
        "homeTeam": {"id": 10, "abbrev": "TOR", "score": 3},
        "awayTeam": {"id": 6, "abbrev": "BOS", "score": 2},
        "gameOutcome": {"lastPeriodType": "REG"},
    } | changes


def nhl_week(*games, date="2025-10-07", **more):
    return {"gameWeek": [{"date": date, "games": list(games)}], **more}


def play(event, team, x, y=0, clock="05:00", period=1, kind="REG", situation="1551", **more):
    return {
        "typeDescKey": event,
        "periodDescriptor": {"number": period, "periodType": kind},
        "timeInPeriod": clock,
        "situationCode": situation,
        "details": {"eventOwnerTeamId": team, "xCoord": x, "yCoord": y, "shotType": "wrist"},
        **more,
    }


def play_by_play(*plays, **changes):
    plays = plays or (play("goal", 10, 80), play("missed-shot", 6, -40, clock="06:00"))
    return nhl_game(gameDate="2025-10-07", plays=list(plays), **changes)


def ibu_race(**changes):
    return {
        "RaceId": "BT2526SWRLCP01SWSP",
        "catId": "SW",
        "DisciplineId": "SP",
        "StatusId": 11,
        "StartTime": "2025-12-05T15:00:00Z",
        "LocalUTCOffset": 1,
        "Location": "Fjell Arena",
    } | changes


def ibu_row(number, rank, gender=2, **changes):
    name = f"{'ABCDEFGH'[number]}BERG Kari"
    return {"IBUId": f"BTNOR{gender}010120000{number}", "Name": name, "Nat": "NOR", "Rank": rank} | changes


def ibu_results(*rows, **changes):
    return {
        "Competition": ibu_race(**changes),
        "SportEvt": {"ShortDescription": "Fjell"},
        "Results": list(rows),
    }


def fis_row(*cells, theme="", sector="cc"):
    columns = "".join(f"<div>{cell}</div>" for cell in cells)
    return (
        f'<a class="table-row {theme}" href="athlete.html?sectorcode={sector}">'
        f'<div class="g-row container"><div class="g-row">{columns}</div></div></a>'
    )


def fis_section(heading):
    return f'<div class="thead thead_slave"><div class="g-row"><div>{heading}</div></div></div>'


def fis_page(*rows, kind="Women's 10km Interval Start Free", series="FIS World Cup", columns=None):
    columns = columns or ("Rank", "FIS code", "Athlete", "Nation", "FIS Points")
    head = "".join(f"<div>{column}</div>" for column in columns)
    return f"""<!DOCTYPE html><title>FIS | {series} Results - Fjell (NOR) 2025/2026</title>
        <div class="event-header"><div class="event-header__subtitle">{series}</div>
        <div class="event-header__kind">{kind}</div><span class="date__full">December 05, 2025</span></div>
        <div class="table">
        <div class="thead"><div class="container"><div class="g-row">{head}</div></div></div>
        {"".join(rows)}</div>"""


GAMES = """game_id,date,season,stage,home,away,home_goals,away_goals,decision,neutral,home_xg,away_xg
2022020001,2022-10-07,2022-23,regular,Montréal Canadiens,SJS,4,1,REG,1,3.125,2.5
,2023-04-17,2022-23,playoff,BOS,FLA,2,3,OT,0,,
,2027-03-04,2026-27,regular,PHI,WSH,,,,,,
"""
RACE_HEADER = (
    "race_id,date,season,sport,gender,level,venue,discipline,technique,hill_size,"
    "athlete_id,athlete,nation,team,place,status\n"
)
RACES = (
    RACE_HEADER
    + """r1,2023-01-14,2022-23,cross-country,M,WC,Östersund,Sprint,C,,a1,Jørgen Sæther,NOR,,1,
r1,2023-01-14,2022-23,cross-country,M,WC,Östersund,Sprint,C,,a2,Émile Müller,FRA,,2,
r1,2023-01-14,2022-23,cross-country,M,WC,Östersund,Sprint,C,,a3,Sean Neil,USA,,,DNF
r2,2023-02-03,2022-23,ski-jumping,W,WCH,Fjell,Team Large,,140,a4,Anna Berg,SWE,SWE,1,
"""
)
MONEYPUCK = """team,season,gameId,playerTeam,opposingTeam,gameDate,position,situation,xGoalsFor,xGoalsAgainst
T.B,2018,2018020005,T.B,N.J,20181009,Team Level,5on5,2.0,1.5
T.B,2018,2018020005,T.B,N.J,20181009,Team Level,all,3.25,2.5
"""
STAT_TRICK = """Game,Team,,TOI,xGF,xGA,xGF%
"2025-01-02 - Utah HC 5, Maple Leafs 3",Utah Hockey Club,Report,60:00,3.5,2.25,60.9
"2025-01-02 - Utah HC 5, Maple Leafs 3",Toronto Maple Leafs,Report,60:00,2.25,3.5,39.1
"""
