"""The engines against their peers, on one core and in the same run."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from benchmarks.measure import command, heading, report, seconds
from benchmarks.scratch import scratch_site

MILLION = 1_000_000
OPENSKILL_EVERY = 10  # it takes minutes on them all


def simulation(data: Path, baseline: str) -> None:
    from ratings.selectors import odds, scenarios

    command("import_results", data / "nhl")
    theirs = float(subprocess.check_output([sys.executable, baseline])) if baseline else None
    if theirs:
        report("The baseline: a plain NumPy regular season", f"{theirs:,.0f} seasons a second")
    for model, processes in (("simple", 1), ("simple", 2), ("forecast", 1)):
        run = min(
            command("simulate", "--runs", MILLION, "--model", model, "--processes", processes)
            for _ in range(2)
        )
        against = f", {MILLION / run.seconds / theirs:.1f} times the baseline" if theirs else ""
        figure = f"{MILLION / run.seconds:,.0f} seasons a second{against}, {run.megabytes:.0f} MB a process"
        report(
            f"`simulate`, a million 84-game seasons of `{model}`, {processes} core{'s' * (processes > 1)}",
            figure,
        )
    work = seconds(lambda: odds.simulated(scenarios.situation("simple")), 5)
    report(
        "10,000 whole seasons, from the database to odds",
        f"{work:.2f} s, or {min(command('simulate') for _ in range(3)).seconds:.2f} s as a command",
    )


def races(data: Path) -> None:
    from elo_mmr_py import Contest, rate_latest
    from openskill.models import PlackettLuce

    from ratings.engine.forecast.races import RaceForecast
    from ratings.engine.race_elo import RaceElo, rated_results, season_ks
    from ratings.engine.sports import GENDERS, OVERALL, SPORTS
    from ratings.selectors import events, parameters, systems

    def learn(model: Any, held: list) -> None:
        for race in held:
            model.learn(race)

    def openskill(held: list) -> None:
        model, known = PlackettLuce(), {}
        for race in held:
            athletes = race.athletes.tolist()
            rated = model.rate(
                [[known.get(athlete) or model.rating()] for athlete in athletes], ranks=race.places.tolist()
            )
            known.update(zip(athletes, (team[0] for team in rated), strict=True))

    def contest(race: Any) -> Any:
        first, after = race.places.searchsorted(race.places), race.places.searchsorted(race.places, "right")
        standings = list(zip(map(str, race.athletes), first.tolist(), (after - 1).tolist(), strict=True))
        return Contest(standings, time_seconds=race.date.toordinal() * 86400)

    command("import_results", data / "winter")
    took = dict.fromkeys(("elo", "forecast", "mmr", "elo on some", "openskill on some"), 0.0)
    count, size = 0, systems.athlete_ids_end()
    for slug, sport in SPORTS.items():
        values, fits = parameters.elo_parameters(slug), parameters.forecast_parameters(slug)
        for gender in GENDERS:
            held = [
                race
                for race in events.races(events.pool_races(slug, gender, OVERALL))
                if len(race.athletes) > 1
            ]
            ks, contests, some = (
                season_ks(rated_results(held), 9999, values),
                list(map(contest, held)),
                held[::OPENSKILL_EVERY],
            )
            count += len(held)
            # The lambdas run at once, so they see this turn of the loop.
            took["elo"] += seconds(lambda: learn(RaceElo(sport, values, ks, size), held), 3)  # noqa: B023
            took["forecast"] += seconds(lambda: learn(RaceForecast(sport, fits), held), 3)  # noqa: B023
            took["mmr"] += seconds(lambda: rate_latest(contests), 2)  # noqa: B023
            took["elo on some"] += seconds(lambda: learn(RaceElo(sport, values, ks, size), some), 3)  # noqa: B023
            took["openskill on some"] += seconds(lambda: openskill(some), 2)  # noqa: B023
    report(f"elo-mmr-py, {count:,} races", f"{took['mmr']:.2f} s")
    report("Race Elo, the same races", f"{took['elo']:.2f} s, {took['mmr'] / took['elo']:.1f} times as fast")
    report(
        "Race `forecast`, the same races",
        f"{took['forecast']:.2f} s, {took['mmr'] / took['forecast']:.1f} times as fast",
    )
    report(
        "Race Elo against openskill, every tenth race",
        f"{took['openskill on some'] / took['elo on some']:.0f} times as fast",
    )


if __name__ == "__main__":
    with scratch_site():
        os.environ["RAYON_NUM_THREADS"] = "1"
        heading("Engines")
        simulation(Path(sys.argv[1]), sys.argv[2])
        races(Path(sys.argv[1]))
