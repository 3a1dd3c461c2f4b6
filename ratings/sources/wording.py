"""How sources word a race and a result, turned into the keys of the sports table."""

import re
from functools import lru_cache

from ratings.engine.sports import HILLS, SPORTS
from ratings.sources.names import words
from ratings.sources.parsing import parse_whole, parse_word, quoted, required, squash, tidy, vocabulary

MAX_PLACE = 9999


class NotRated(ValueError):
    """A sound result of a kind that is never rated. The message names the kind."""


class UnknownDiscipline(ValueError):
    pass


class UnknownLevel(ValueError):
    pass


_SPORTS = vocabulary(
    {
        "alpine": "alpine, alpine skiing, ski alpin, al",
        "biathlon": "biathlon, bt",
        "cross-country": "cross-country, cross-country skiing, xc, xc skiing, cc, langlauf, langrenn",
        "nordic-combined": "nordic combined, nk, nc",
        "ski-jumping": "ski jumping, ski jump, jumping, ski flying, jp, sj",
    }
)
_GENDERS = vocabulary(
    {
        "M": "m, men, men's, man, male, herren, sm",
        "W": "w, women, women's, woman, f, female, l, ladies, lady, damen, sw",
    }
)
_TECHNIQUES = vocabulary(
    {
        "C": "c, cl, classic, classical, classic technique",
        "F": "f, fr, free, freestyle, skate, skating, free technique",
        "": "p, c/f, f/c, mixed, both",
    }
)
_STATUSES = vocabulary(
    {
        "DNF": "dnf, did not finish, ret, retired",
        "DNS": "dns, did not start, nps, not permitted to start",
        "DSQ": "dsq, dq, dqb, disq, disqualified, disqualification",
        "LAP": "lap, lpd, lapped",
        "DNQ": "dnq, nq, did not qualify, not qualified",
        "UNRANKED": "unranked, not ranked, nc, not classified",
        "": "ok, finished, finisher, ranked, classified, qlf, qualified, ral, ranked as last",
    }
)
_NOT_RATED = {
    "training": r"\b(training|tra|trial round)\b",
    "qualification": r"\b(qualification|qualifying|qual|qua|spwq|provisional competition)\b",
    "tour standings": r"\b(overall|standings?)\b",
}
_LOWER_LEVELS = (
    r"\b(junior|youth|u ?(18|2[013])|masters|para|roller|rollerski|summer|grass|university|universiade|"
    r"national|european|europa|continental|ibu cup|fis cup|alpen cup|opa|nor am|far east|grand prix|"
    r"south american|australian?|scandinavian|balkan|citizen)\b"
    r"|^(fis|ec|coc|nac|fec|sac|anc|nc|wjc|jwc|gp|yog)$"
)
_LEVELS = {
    "OWG": r"\b(olympics?|owg|og)\b",
    "WCH": r"\b(world (\w+ )*championships?|worlds|wch|wsc|sfwc)\b",
    "WC": r"\b(world ?cup|wc|swc|tour de ski|tds|four hills|raw air)\b",
}
_GIANT = r"giant ?slalom|riesen|geant|gigant|storslal|veleslalom|obri slalom|reuzenslalom"
# The first pattern that a race's wording holds. Anything else is reported.
_DISCIPLINES = {
    "alpine": {
        "": r"team",
        "parallel-giant-slalom": rf"parall.*({_GIANT}|\bgs\b)|({_GIANT}).*parall|^pgs$",
        "parallel": r"parallel|city event|^(psl|par)$",
        "combined": r"combin|kombin|^(ac|sc)$",
        "super-g": r"super ?g|^sg$",
        "giant-slalom": rf"{_GIANT}|^gs$",
        "slalom": r"slalom|^sl$",
        "downhill": r"down ?hill|abfahrt|descente|discesa|utfor|stortlopp|^dh$",
    },
    "biathlon": {
        "single-mixed-relay": r"single mixed|^sr$",
        "mixed-relay": r"mixed relay",
        "relay": r"relay|^rl$",
        "": r"super|team",
        "short-individual": r"short individual|^si$",
        "individual": r"individual|^in$",
        "mass-start": r"mass ?start|^ms$",
        "pursuit": r"pursuit|^pu$",
        "sprint": r"sprint|^sp$",
    },
    "cross-country": {
        "team-sprint": r"team ?sprint|sprint relay|^tsp$",
        "relay": r"relay|^rel$|\d ?x ?\d",
        "": r"team",
        "sprint": r"sprint|^sp$",
        "skiathlon": r"skiathlon|double pursuit|^skt$",
        "pursuit": r"pursuit|^pur$",
        "distance": r"distance|mass ?start|interval|individual|\d ?km\b|^(di|mst)$",
    },
    "nordic-combined": {
        "team-sprint": r"team ?sprint",
        "team": r"team|relay",
        "individual-compact": r"compact",
        "mass-start": r"mass ?start",
        "sprint": r"sprint",
        "individual": r"individual|gundersen",
    },
}


def parse_sport(text: str) -> str:
    return required(parse_word(text, _SPORTS, "sport", ", ".join(SPORTS)), "sport")


def parse_gender(text: str) -> str:
    return required(parse_word(text, _GENDERS, "gender", "M or W, the athlete's own"), "gender")


def parse_technique(text: str, title: str = "") -> str:
    """From its own column, or else from a race's wording, such as "10km Interval Start Free"."""
    if tidy(text):
        return parse_word(text, _TECHNIQUES, "technique", "C or F") or ""
    named = {_TECHNIQUES.get(word) for word in words(title)} & {"C", "F"}
    return (named.pop() or "") if len(named) == 1 else ""


def parse_level(text: str) -> str:
    if not (plain := check_rated(text)):
        return ""
    if re.search(_LOWER_LEVELS, plain):
        raise NotRated("lower-level races")
    if (level := _first_match(_LEVELS, plain)) is None:
        raise UnknownLevel(f"unknown level {quoted(text)}: use WC, WCH or OWG")
    return level


def parse_hill_size(text: str, title: str = "") -> int | None:
    if not tidy(text) and (match := re.search(r"\bHS ?(\d+)", title, re.IGNORECASE)):
        text = match[1]
    return parse_whole(re.sub(r"(?i)^\s*HS|m\s*$", "", text), "the hill size", 1, 400)


def parse_discipline(sport: str, text: str, hill_size: int | None = None) -> str:
    plain = required(check_rated(text) or None, "discipline")
    key = _jump(plain, hill_size) if sport == "ski-jumping" else _first_match(_DISCIPLINES[sport], plain)
    if not key:
        known = ", ".join(SPORTS[sport].disciplines)
        raise UnknownDiscipline(f"unknown {sport} discipline {quoted(text)}: use one of {known}")
    return key


def parse_status(text: str) -> str:
    """A status, whichever run it names: "DNF2" and "Did not finish 1st run" are DNF."""
    bare = re.sub(
        r"(?i)(?<=[a-z])\W*((\d(st|nd|rd|th)?|first|second|final)\W*(run|round|leg)?|run\W*\d)\W*$",
        "",
        text[:80],
    )
    return parse_word(bare, _STATUSES, "status", "DNF, DNS, DSQ, LAP, DNQ or UNRANKED") or ""


@lru_cache(maxsize=4096)
def parse_outcome(place_text: str, status_text: str) -> tuple[int | None, str]:
    """A place and a status, from cells such as "=3", "3.", "T3", "3rd" or "DNF"."""
    place, status, place_text = None, parse_status(status_text), tidy(place_text)
    if match := re.fullmatch(r"(?i)'?[=T#]?\s?(\d+(?:[.,]00?)?)(?:st|nd|rd|th|\.)?\s?[=T]?", place_text):
        place = parse_whole(match[1], "the place", 1, MAX_PLACE)
    elif place_text:
        try:
            said = parse_status(place_text) if squash(place_text) else ""
        except ValueError:
            said = ""
        if not said:
            raise ValueError(f"{quoted(place_text)} is neither a place nor a status such as DNF")
        status = status or said
    if status in ("DNF", "DNS", "DSQ"):
        return None, status
    # Those who go out in a qualifying round are ranked all the same.
    return place, status if place is None or status == "LAP" else ""


def check_rated(text: str) -> str:
    """The text in plain words, unless it names something that is not a race."""
    plain = " ".join(words(tidy(text[:200])))
    if kind := _first_match(_NOT_RATED, plain):
        raise NotRated(kind)
    return plain


def _first_match(patterns: dict[str, str], plain: str) -> str | None:
    return next((key for key, pattern in patterns.items() if re.search(pattern, plain)), None)


def _jump(plain: str, hill_size: int | None) -> str | None:
    """The race's own class of hill wins over its size."""
    plain = re.sub(r"\b(nh|lh|fh)\b", lambda m: {"nh": "normal", "lh": "large", "fh": "flying"}[m[1]], plain)
    hill = next((hill for hill in HILLS if hill.split("-")[0] in plain.split()), None)
    if not hill and not re.search(r"\b(individual|team|hs ?\d+)\b", plain):
        return None
    if not hill and hill_size:
        hill = next(hill for hill, least in HILLS.items() if hill_size >= least)
    if "team" in plain.split():
        return f"team-{hill}" if hill else "team"
    return hill or "individual"
