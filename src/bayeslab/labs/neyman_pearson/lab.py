"""The most powerful test under a cap on false positives, with known densities and from a sample."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

import livelab as ll
from bayeslab.decisions.capped import (
    alarms_allowed,
    cautious_alarms,
    chance_over,
    fewest_negatives,
    sample_threshold,
    usual_rates,
)
from bayeslab.labs.neyman_pearson.pictures import rates_picture
from bayeslab.labs.shared.two_tails import two_tails
from bayeslab.probability.normal import above, quantile
from livelab import BLUE, GREY, INK, ORANGE, PURPLE, number, percent

QUESTION = "Does the threshold keep its promise?"
PRESETS = {
    "unlucky": ll.Preset("A very unlucky sample", {"seed": 7}),
    "few": ll.Preset("Only 40 negatives", {"n": 40}),
    "cautious": ll.Preset("With a safety margin", {"cautious": True}),
}
DOUBT = 0.05
# The first sample breaks the cap, and keeps it once there is a safety margin.
FIRST_SEED, SAMPLES_SHOWN = 1, 30
CAPS = np.linspace(0.01, 0.5, 50)


def controls(state: ll.State) -> Iterator[ll.Control]:
    yield ll.Slider("cap", "Cap on false positives", 0.05, 0.01, 0.5, 0.001, colour=BLUE)
    yield ll.Slider("separation", "Separation", 2, 0, 4, 0.1, colour=ORANGE, advanced=True)
    yield ll.Slider("n", "Negatives sampled", 500, 10, 5000, 10)
    yield ll.Toggle("cautious", "Be 95% sure of the cap", False)
    yield ll.seed_control(FIRST_SEED, advanced=True)


def view(state: ll.State) -> ll.View:
    ideal = quantile(1 - state.cap)
    power = above(ideal, state.separation)
    negatives = sample(state.n, state.seed)
    alarms = (
        cautious_alarms(state.n, state.cap, DOUBT) if state.cautious else alarms_allowed(state.n, state.cap)
    )
    too_few, alarms = alarms is None, alarms or 0
    threshold = sample_threshold(negatives, alarms)
    true_rate = above(threshold)
    earlier = range(max(FIRST_SEED, state.seed - SAMPLES_SHOWN + 1), state.seed)
    rates = [above(sample_threshold(sample(state.n, seed), alarms)) for seed in earlier]
    chance = chance_over(state.cap, state.n, alarms)
    another = {"seed": (state.seed + 1) % 2**32}
    return ll.View(
        values=[
            ll.Value("threshold", ideal, "Ideal threshold", advanced=True),
            ll.Value("power", power, "Ideal power", written=percent),
            ll.Value("sample_threshold", threshold, "Sample’s threshold", PURPLE, advanced=True),
            ll.Value("true_rate", true_rate, "True false-positive rate", PURPLE, written=percent),
            ll.Value("true_power", above(threshold, state.separation), "True power", PURPLE, written=percent),
            ll.Value("chance_over", chance, "Samples that break the cap", written=percent),
        ],
        sentence=verdict(state, alarms, true_rate, chance, too_few),
        formula=f"promised: {alarms:,} / {state.n:,} = {percent(alarms / state.n)};  "
        f"true: 1 − Φ({number(threshold)}) = {percent(true_rate)}",
        figures=[
            roc_chart(state, threshold, power).named("ROC curve"),
            rates_picture([*rates, true_rate], state.cap, usual_rates(state.n, alarms)).named("Many samples"),
            sample_chart(state, negatives, threshold, ideal).named("The scores"),
        ],
        buttons=[
            ll.Play("Keep drawing", another, name="draw", seconds=0.35),
            ll.Button("Draw another sample", another, name="resample", advanced=True),
        ],
    )


@lru_cache(maxsize=2 * SAMPLES_SHOWN)
def sample(n: int, seed: int) -> NDArray[np.float64]:
    return np.random.default_rng(seed).standard_normal(n)


def verdict(state: ll.State, alarms: int, true_rate: float, chance: float, too_few: bool) -> str:
    is_over = true_rate > state.cap
    outcome = (
        f"This sample promises {percent(alarms / state.n)} false positives. "
        f"The true rate is {percent(true_rate)}, which is {'over' if is_over else 'within'} the cap"
    )
    if too_few:
        needed = fewest_negatives(state.cap, DOUBT)
        return f"{outcome}. To be 95% sure takes {needed} negatives, so there is no guarantee."
    if state.cautious and is_over:
        return f"{outcome} even with the safety margin. Only {percent(chance)} of samples are so unlucky."
    return f"{outcome}."


def sample_chart(state: ll.State, negatives: NDArray[np.float64], threshold: float, ideal: float) -> ll.Chart:
    chart = two_tails(state.separation, threshold, height=180)
    chart.line([ideal, ideal], [0, 0.42], "ideal", GREY, dash="dot", width=1.5)
    # A large sample's ticks would pile up; one for each place on the screen looks the same.
    ticks = np.unique(np.round(negatives * 25)) / 25
    strokes = np.tile([-0.01, -0.035, np.nan], len(ticks))
    return chart.line(np.repeat(ticks, 3), strokes, colour=BLUE, width=0.7)


def roc_chart(state: ll.State, threshold: float, power: float) -> ll.Chart:
    chart = ll.Chart(
        f"The left half of the ROC curve, which reaches a power of {percent(power)} at the cap. "
        f"The sample’s threshold has a false-positive rate of {percent(above(threshold))}.",
        ll.Axis("False-positive rate", -0.01, 0.53, format=".0%"),
        ll.Axis("Power", 0, 1.04, format=".0%"),
        height=280,
    )
    chart.area([state.cap, 1], 1.04, colour=GREY, opacity=0.1)
    chart.line([state.cap] * 2, [0, power], "cap", BLUE, dash="dash", width=1.5)
    chart.line([0, 1], [0, 1], colour=GREY, dash="dot", width=1)
    cuts = np.linspace(-0.2, 7, 73).tolist()
    rates, powers = np.round([[above(t), above(t, state.separation)] for t in cuts], 5).T
    chart.line(rates, powers, "ROC curve", INK, width=2)
    chart.points(state.cap, power, colour=BLUE, size=8)
    rate, caught = above(threshold), above(threshold, state.separation)
    # The stem shows on which side of the cap the sample is, even while the handle hides its diamond.
    chart.line([rate, rate], [0, caught], colour=PURPLE, width=1.5)
    chart.points(rate, caught, "sample", PURPLE, symbol="diamond", size=12)
    chart.note(0.52, 0.02, f"power at the cap: {percent(power)}", BLUE, anchor="bottom right")
    path = CAPS, CAPS, np.interp(CAPS, rates[::-1], powers[::-1])
    return chart.handle(state.cap, power, along="cap", path=path, colour=BLUE)
