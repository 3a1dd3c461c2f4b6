"""The parameters of the race forecast. Strengths are in logits. Some apply to only a few sports."""

from dataclasses import dataclass

from ratings.engine.forecast.parameters import parameter


@dataclass(frozen=True)
class RaceForecastParameters:
    # A career.
    newcomer_gap: float = parameter(2, 0, 8, 1, "How far below the known athletes a newcomer starts.")
    newcomer_spread: float = parameter(1.2, 0.1, 5, 0.5, "How far newcomers' levels differ.")
    level_drift: float = parameter(0.35, 0.01, 2, 0.2, "How far a level moves in a year.")
    carry_over: float = parameter(0.95, 0.5, 1, 0.05, "Share of the level that survives the summer.")
    summer_growth: float = parameter(0.35, -1, 3, 0.4, "What a novice gains in a summer.")
    race_growth: float = parameter(0.02, -0.3, 0.5, 0.08, "What a novice gains from a race.")
    ageing: float = parameter(0.2, -1, 1, 0.2, "What is lost in a summer, ten years after the debut.")

    # What comes and goes.
    form_spread: float = parameter(0.55, 0.01, 3, 0.3, "Size of good and bad spells.")
    form_days: float = parameter(70, 15, 1000, 60, "Days in which such a spell fades.")
    weekend_spread: float = parameter(0.55, 0.01, 3, 0.3, "How far the snow or the hill suits an athlete.")
    weekend_days: float = parameter(3, 0.5, 30, 4, "Days in which that fades.")
    leaning_spread: float = parameter(0.9, 0.01, 4, 0.4, "Leaning to speed, classic or big hills, or away.")
    specialty_spread: float = parameter(0.5, 0.01, 4, 0.5, "How far an athlete's disciplines differ.")
    specialty_years: float = parameter(10, 0.5, 50, 4, "Years in which leanings and specialties fade.")

    # On the day.
    unfamiliarity: float = parameter(0.4, -1, 4, 0.5, "Cost of a first start in a discipline.")
    rust: float = parameter(0.1, -1, 1, 0.15, "Cost of missed races, on a log scale.")
    head_start: float = parameter(0.9, -1, 5, 1, "In a pursuit, the worth of the race that set the start.")

    # The luck of a race.
    doubt: float = parameter(0.5, 0, 3, 0.3, "How far doubt about a strength evens out the chances.")
    steadiness: float = parameter(0.06, -0.4, 0.4, 0.1, "How much steadier stronger athletes are.")
    volatility: float = parameter(4, -5, 12, 2, "How much less steady those with surprising results are.")
    speed_sharpness: float = parameter(1, 0.3, 3, 0.25, "How far strength decides a downhill or super-G.")
    sprint_sharpness: float = parameter(1, 0.3, 3, 0.25, "How far strength decides a sprint or slalom.")
    pursuit_sharpness: float = parameter(1, 0.3, 3, 0.25, "How far strength decides a pursuit.")
    mass_start_sharpness: float = parameter(1, 0.3, 3, 0.25, "How far strength decides a mass start.")

    # What a result shows.
    evidence: float = parameter(12, 0.5, 50, 5, "How many independent duels a race is worth.")
    team_evidence: float = parameter(0.4, 0, 2, 0.3, "A team event's worth beside an individual race.")
    certainty: float = parameter(0.6, 0.1, 3, 0.3, "How far that evidence also reduces doubt.")
    bad_day_damping: float = parameter(3.3, 0, 15, 1.5, "How far a shock failure is put down to luck.")
    good_day_damping: float = parameter(0.5, 0, 15, 1, "How far a shock success is put down to luck.")

    # From strengths to published chances.
    pair_sharpness: float = parameter(0.9, 0.3, 2, 0.15, "Scales strengths for head-to-head chances.")
    win_sharpness: float = parameter(1.4, 0.2, 5, 0.5, "Scales strengths for the chance of winning.")
    off_days: float = parameter(1.6, 0, 3, 0.5, "How much likelier a bad day is than a great one.")
    contention_rate: float = parameter(0.09, 0.01, 0.6, 0.06, "The latest race's share in the top record.")
    pair_contention: float = parameter(0.8, -3, 5, 0.7, "Worth of a record of top places, head to head.")
    win_contention: float = parameter(3.5, -3, 10, 1.5, "Worth of a record of top places, for winning.")
    win_volatility: float = parameter(4, -5, 12, 2, "Worth of being unpredictable, for winning.")
