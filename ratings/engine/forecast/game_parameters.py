"""The parameters of the NHL forecast. Strengths are in goals a game."""

from dataclasses import dataclass

from ratings.engine.forecast.parameters import parameter


@dataclass(frozen=True)
class GameForecastParameters:
    # How teams change.
    carry_over: float = parameter(0.75, 0, 1, 0.15, "Share of a team's play that survives the summer.")
    summer_spread: float = parameter(0.23, 0.01, 1, 0.1, "How far play moves in a summer.")
    daily_drift: float = parameter(0.015, 0.001, 0.1, 0.007, "How far play moves in a day of the season.")
    form_spread: float = parameter(0.13, 0.01, 1, 0.1, "Size of the slumps and streaks that pass.")
    finishing_spread: float = parameter(0.15, 0.01, 1, 0.1, "How far teams differ in shooting and in goal.")
    finishing_carry_over: float = parameter(0.55, 0, 1, 0.25, "Share of that which survives the summer.")
    expansion_gap: float = parameter(0.7, -1, 3, 0.4, "How far below average a new franchise starts.")

    # The schedule.
    home_ice: float = parameter(0.3, -1, 2, 0.1, "The home edge before any game is seen.")
    home_ice_drift: float = parameter(0.025, 0.001, 0.3, 0.02, "How far the home edge moves in a summer.")
    back_to_back: float = parameter(0.22, -1, 1, 0.12, "Cost of having played yesterday.")
    busy_week: float = parameter(0.04, -0.5, 0.5, 0.05, "Cost of each game in the last six days.")

    # What a result shows. A three-goal win counts as 3.
    shootout_win: float = parameter(0.25, -1, 3, 0.4, "The margin that a shootout win counts as.")
    overtime_win: float = parameter(0.7, 0, 3, 0.4, "The margin that an overtime win counts as.")
    one_goal_win: float = parameter(1.1, 0, 3, 0.4, "The margin that a one-goal win counts as.")
    two_goal_win: float = parameter(2, 0, 4, 0.4, "The margin that a two-goal win counts as.")
    extra_goal: float = parameter(0.8, 0, 2, 0.4, "What the fourth, fifth and sixth goals of a margin add.")
    xg_scale: float = parameter(1.2, 0.1, 4, 0.3, "Goals of play for each expected goal of margin.")
    xg_noise: float = parameter(1.3, 0.3, 10, 0.4, "Luck in one game's scaled xG margin.")
    xg_shared_luck: float = parameter(0.3, 0, 0.9, 0.15, "Correlation of that luck with the score's.")

    sharpness: float = parameter(0.73, 0.1, 3, 0.15, "Logits of win chance for each goal of expected margin.")
