"""What a wrong prior costs, and the rule that no prior can hurt. A false positive costs 1 throughout."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

import livelab as ll
from bayeslab.classifiers.two_normals import ClassDensity, Rule, bayes_rule
from bayeslab.decisions.minimax import Minimax, RiskLine, minimax_rule, risk_line
from bayeslab.labs.shared.two_tails import two_tails
from livelab import GREEN, GREY, INK, ORANGE, PURPLE, number

QUESTION = "What if your prior is wrong?"
PRESETS = {
    "right": ll.Preset("A right guess", {"true_prior": 0.9}),
    "outbreak": ll.Preset("An outbreak", {"true_prior": 0.3}),
    "costly": ll.Preset("A miss costs 6", {"cost12": 6, "assumed_prior": 0.5, "true_prior": 0.9}),
}
PRIORS = np.linspace(0, 1, 101)


def controls(state: ll.State) -> Iterator[ll.Control]:
    yield ll.Slider("assumed_prior", "P(ω₁) that you assume", 0.9, 0.01, 0.99, colour=PURPLE)
    yield ll.Slider("true_prior", "True P(ω₁)", 0.5, 0, 1, colour=INK)
    yield ll.Slider("cost12", "Cost of a miss, λ₁₂", 1, 0.5, 20, 0.1, colour=ORANGE, advanced=True)
    yield ll.Slider("separation", "Separation", 2, 0.5, 4, 0.1, colour=ORANGE, advanced=True)


def view(state: ll.State) -> ll.View:
    [threshold] = best_rule(state.separation, state.cost12, state.assumed_prior).boundaries
    line = risk_line(threshold, state.separation, state.cost12)
    risk, least = line.at(state.true_prior), best_rule(state.separation, state.cost12, state.true_prior).risk
    safest = minimax_rule(state.separation, state.cost12)
    level = math.isclose(*line, rel_tol=1e-5)
    move = None if level else {"assumed_prior": safest.least_favourable_prior}
    if level:
        sentence = f"This is the minimax rule: its risk is {number(risk)} whatever the true prior."
    elif math.isclose(state.assumed_prior, state.true_prior):
        sentence = f"Your prior is right, so no rule does better. At worst the risk is {number(max(line))}."
    else:
        sentence = (
            f"Your risk is {number(risk)}, where the right prior would give {number(least)}. "
            f"At worst it is {number(max(line))}."
        )
    return ll.View(
        values=[
            ll.Value("threshold", threshold, "Your threshold", advanced=True),
            ll.Value("risk", risk, "Your risk", PURPLE),
            ll.Value("bayes_risk", least, "Bayes risk"),
            ll.Value("minimax_threshold", safest.threshold, "Minimax threshold", GREEN, advanced=True),
            ll.Value("minimax_risk", safest.risk, "Minimax risk", GREEN),
            ll.Value(
                "least_favourable_prior", safest.least_favourable_prior, "Least favourable P(ω₁)", GREEN
            ),
        ],
        sentence=sentence,
        formula=f"risk = {number(state.true_prior)} × {number(line.all_class1)} + "
        f"{number(1 - state.true_prior)} × {number(line.all_class2)} = {number(risk)}",
        figures=[
            tangent_chart(state, line, least, safest).named("Risk"),
            two_tails(state.separation, threshold, height=180).named("The scores"),
        ],
        buttons=[
            ll.Play(
                "Roll the line",
                {"assumed_prior": ll.swept(state.assumed_prior, 0.01, 0.99, 0.01)},
                name="roll",
                advanced=True,
            ),
            ll.Button("Level the line", move, name="level"),
        ],
    )


def best_rule(separation: float, cost12: float, prior1: float) -> Rule:
    return bayes_rule(ClassDensity(0, 1), ClassDensity(separation, 1), prior1, cost12)


@lru_cache(maxsize=16)
def bayes_risks(separation: float, cost12: float) -> list[float]:
    return [best_rule(separation, cost12, prior).risk for prior in PRIORS.tolist()]


def tangent_chart(state: ll.State, line: RiskLine, least: float, safest: Minimax) -> ll.Chart:
    # Two fixed heights. Neither prior can change which is used.
    top = 0.6 if safest.risk <= 0.4 else 1.2
    chart = ll.Chart(
        f"The Bayes risk is a curve that is highest at a prior of {number(safest.least_favourable_prior)}. "
        f"Your rule’s risk is a straight line above it, which touches it at {number(state.assumed_prior)}.",
        ll.Axis("True P(ω₁)", -0.015, 1.015, grid=False),
        ll.Axis("Risk", 0, top),
        height=300,
    )
    truth, assumed = state.true_prior, state.assumed_prior
    risks = bayes_risks(state.separation, state.cost12)
    chart.line(PRIORS, risks, "Bayes risk", INK)
    chart.line([0, 1], [safest.risk] * 2, "minimax", GREEN, dash="dot")
    chart.line([0, 1], [line.at(0), line.at(1)], "your rule", PURPLE, dash="dash")
    end, side = (0, "left") if line.at(0) > line.at(1) else (1, "right")
    worst = f"{'↑ ' * (max(line) > top)}worst: {number(max(line))}"
    chart.note(end, top, worst, PURPLE, anchor=f"top {side}")
    chart.line([truth, truth], [0, 0.8 * top], colour=GREY, dash="dot", width=1.5)
    chart.line([truth, truth], [least, line.at(truth)], colour=PURPLE, width=4)
    chart.points(truth, line.at(truth), colour=PURPLE, symbol="diamond", size=11)
    chart.points(assumed, line.at(assumed), colour=PURPLE, symbol="circle-open", size=12)
    path = PRIORS[1:-1], PRIORS[1:-1], risks[1:-1]
    chart.handle(assumed, line.at(assumed), along="assumed_prior", path=path, colour=PURPLE, label="assumed")
    return chart.handle(truth, 0.8 * top, across="true_prior", label="truth")
