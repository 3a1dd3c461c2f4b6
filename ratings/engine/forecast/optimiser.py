"""Finds the likeliest parameters in a handful of steps, since each trial replays years of results."""

from collections.abc import Callable
from dataclasses import astuple, fields
from typing import TypeVar

import numpy as np
from scipy.optimize import lsq_linear

from ratings.engine.events import Floats
from ratings.engine.forecast.game_parameters import GameForecastParameters
from ratings.engine.forecast.race_parameters import RaceForecastParameters

P = TypeVar("P", GameForecastParameters, RaceForecastParameters)

STEPS, RETRIES = 6, 5
NUDGE = 1e-5  # for slopes, in units of a parameter's give
ENOUGH = 0.5  # a smaller gain in log likelihood is within the noise


def minimise(losses: Callable[[P], Floats], weights: Floats, start: P) -> P:
    """Minimises `weights @ losses(parameters)` plus a normal prior around the defaults, within the bounds.

    The losses are negative log likelihoods, so the outer product of their slopes estimates the curvature
    (the BHHH method). The prior keeps a fit on a short history close to the defaults.
    """
    kind = type(start)
    default = np.array(astuple(kind()))
    low, high, give = (np.array([f.metadata[key] for f in fields(kind)]) for key in ("low", "high", "give"))
    floor, ceiling = (low - default) / give, (high - default) / give

    def parameters(x: Floats) -> P:
        return kind(*(default + give * x).tolist())

    def total(x: Floats, found: Floats) -> float:
        return float(weights @ found + x @ x / 2)

    x = np.clip((astuple(start) - default) / give, floor, ceiling)
    found, identity, caution = losses(parameters(x)), np.eye(len(x)), 0.5
    slopes, matters = np.zeros((len(x), len(weights))), np.ones(len(x), bool)
    for _ in range(STEPS):
        for index in np.flatnonzero(matters):
            slopes[index] = (losses(parameters(x + NUDGE * identity[index])) - found) / NUDGE
        # Such as the head start in a sport without pursuits.
        matters &= slopes.any(axis=1)
        gradient, curvature = slopes @ weights + x, (slopes * weights) @ slopes.T + identity
        before = total(x, found)
        for _ in range(RETRIES):
            root = np.linalg.cholesky(curvature + caution * identity)
            step = lsq_linear(root.T, -np.linalg.solve(root, gradient), (floor - x, ceiling - x), "bvls").x
            tried = losses(parameters(x + step))
            if total(x + step, tried) < before:
                x, found, caution = x + step, tried, caution / 3
                break
            caution = 5 * caution + 1
        if before - total(x, found) < ENOUGH:
            break
    # Rounded, so that a fit can be read, and comes out the same on another machine.
    return kind(*np.clip((default + give * x).round(4), low, high).tolist())
