"""A casino swaps a fair die for a loaded one, and back. From the rolls alone, find out when.

`rolls` holds up to 100,000 digits. `to_loaded`, `to_fair` and `six` are what the model believes: a simulated
game (`source="game"`) is always played with their defaults. `loaded` is the probability of the loaded die at
each roll, given all the rolls, and `path` is the most probable path, with 0 for fair and 1 for loaded. On
DNA, "loaded" means "in a CpG island".
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

import livelab as ll
from bayeslab.labs.casino.charts import dna_chart, game_chart
from bayeslab.labs.casino.pictures import SHOWN, dice_picture, model_picture
from bayeslab.labs.shared.wording import four_digits, ratio
from bayeslab.sequences.bases import Codes, encode
from bayeslab.sequences.casino import (
    SIX,
    TO_FAIR,
    TO_LOADED,
    casino_chain,
    island_chain,
    read_rolls,
    simulate,
)
from bayeslab.sequences.hidden import Decoding, States, decode, log_joint, runs
from bayeslab.sequences.markov import BACKGROUND, transition_counts
from bayeslab.sequences.scan import bases_in
from livelab import BLUE, GOLD, INK, count, percent

QUESTION = "When was the die loaded?"
PRESETS = {
    "twenty": ll.Preset("Twenty rolls", {}),
    "game": ll.Preset("A game to guess", {"source": "game"}),
    "evening": ll.Preset("300 rolls", {"source": "game", "length": 300, "seed": 4}),
    "chromosome16": ll.Preset("Scan chromosome 16", {"source": "Z69719.1"}),
}
DNA = {"Z69719.1": "chromosome 16", "U01317.1": "chromosome 11"}
SOURCES = {"typed": "typed rolls", "game": "a simulated game", **DNA}
MOST_ROLLS = 100_000


class Game(NamedTuple):
    """The rolls, and the die behind each if the game was simulated."""

    rolls: Codes
    truth: States | None


def controls(state: ll.State) -> Iterator[ll.Control]:
    yield ll.Choice("source", "Sequence", "typed", SOURCES)
    if state.source in DNA:
        yield ll.Slider("island_length", "Mean island (bases)", 500, 50, 5000, 0.05, log=True, colour=BLUE)
        yield ll.Slider("gap_length", "Mean gap (bases)", 10_000, 100, 1_000_000, 0.05, log=True)
        yield ll.Toggle("local", "Learn the background from this DNA", False)
        return
    if state.source == "typed":
        yield ll.Text("rolls", "Rolls", "31524666636612435421", MOST_ROLLS, validate=typed, monospace=True)
    else:
        yield ll.Slider("length", "Rolls", SHOWN, 1, MOST_ROLLS, 1, track=False)
        yield ll.seed_control(advanced=True)
    rolls = game_of(state).rolls
    n, game = len(rolls), f"{crc32(rolls.tobytes()):x}"
    if n > SHOWN:
        yield ll.Slider("start", "Dice shown from roll", 1, 1, n, 1, advanced=True)
    elif n:
        yield ll.Toggle("reveal", "Show the answer", False)
        yield ll.Slider("first", "You mark from roll", min(8, n), 1, n, 1, colour=BLUE, advanced=True)
        yield ll.Slider("last", "You mark up to roll", min(15, n), 1, n, 1, colour=BLUE, advanced=True)
        yield ll.Slider("seen", "Rolls seen so far", n, 1, n, 1, about=game, advanced=True)
    is_folded = n <= SHOWN  # the picture of the model has a handle for each
    yield ll.Slider("to_loaded", "P(fair → loaded)", TO_LOADED, 0, 1, 0.01, colour=INK, advanced=is_folded)
    yield ll.Slider("to_fair", "P(loaded → fair)", TO_FAIR, 0, 1, 0.01, colour=INK, advanced=is_folded)
    yield ll.Slider("six", "P(six | loaded)", SIX, 0, 1, 0.01, colour=GOLD, advanced=is_folded)


def view(state: ll.State) -> ll.View:
    if state.source in DNA:
        return dna_view(state)
    game, model = game_of(state), (state.to_loaded, state.to_fair, state.six)
    seen = state.seen if 0 < len(game.rolls) <= SHOWN else len(game.rolls)
    found = decoded(game.rolls[:seen].tobytes(), *model)
    if not seen or found is None:
        problem = "This model could never give these rolls. Move a probability away from 0 or 1."
        sentence = problem if seen else "There are no rolls yet. Type some digits from 1 to 6."
        return ll.View(results(found), sentence, [model_picture(*model)], buttons=[new_game()])
    return long_view(state, game, found) if seen > SHOWN else short_view(state, game, found)


def short_view(state: ll.State, game: Game, found: Decoding) -> ll.View:
    """A game that fits in the picture, where the reader marks a path of their own."""
    model, n = (state.to_loaded, state.to_fair, state.six), len(game.rolls)
    places = np.arange(1, state.seen + 1)
    guess = ((state.first <= places) & (places <= state.last)).astype(np.intp)
    log_guess = log_joint(casino_chain(game.rolls[: state.seen], *model), guess)
    truth = None if game.truth is None else game.truth[: state.seen]
    values = [
        ll.Value(
            "guess_probability",
            math.exp(log_guess - found.log_likelihood),
            "P(your path)",
            BLUE,
            written=percent,
        ),
        *results(found),
        *([] if truth is None or not state.reveal else scores(found, truth)),
    ]
    if state.seen < n and state.reveal:
        sentence = f"After {count(state.seen, 'roll')}, the die in use is loaded with probability "
        sentence += f"{percent(found.filtered[-1], 2)}. Each new roll revises the earlier bars."
    elif state.reveal:
        sentence = f"The best path is {described(found.path)}. {compared(log_guess, found.log_best, 'It')}"
        sentence += "" if truth is None else f" You had {np.sum(guess == truth)} of {state.seen} right."
    else:
        sentence = f"You say {described(guess)}. {compared(log_guess, found.log_best, 'Another path')}"
    picture = dice_picture(
        game.rolls,
        found if state.reveal else None,
        truth,
        guess=guess,
        ends=(state.first, state.last),
        six=state.six,
    )
    replay = ll.Play(
        "Roll by roll", {"seen": ll.swept(state.seen, 1, n, 1), "reveal": True}, name="replay", seconds=0.6
    )
    return ll.View(
        values,
        sentence,
        [picture.named("The rolls"), model_picture(*model).named("The model")],
        buttons=[replay, new_game()],
    )


def long_view(state: ll.State, game: Game, found: Decoding) -> ll.View:
    n = len(game.rolls)
    sentence = f"The best path is loaded for {percent(found.path.mean(), 2)} of the {n:,} rolls, in "
    sentence += f"{count(len(runs(found.path)), 'stretch', 'stretches')}."
    if game.truth is not None:
        sentence += f" The truth is {percent(game.truth.mean(), 2)}, in {len(runs(game.truth)):,}."
    start = min(state.start, n - SHOWN + 1)  # the window stops at the last roll, and stays full
    onward = {"start": ll.swept(start, 1, n - SHOWN + 1, 1)}
    return ll.View(
        [*results(found), *([] if game.truth is None else scores(found, game.truth))],
        sentence,
        [
            game_chart(found, game.truth, start, state.start).named("The whole game"),
            dice_picture(game.rolls, found, game.truth, start, six=state.six).named("Forty rolls"),
        ],
        buttons=[
            ll.Play("Move along", onward, name="along", seconds=0.15),
            ll.Button("New game", {"source": "game", "length": n, "seed": ll.NEW_SEED}, name="new"),
        ],
    )


def dna_view(state: ll.State) -> ll.View:
    from bayeslab import datasets

    found = scanned(state.source, state.island_length, state.gap_length, state.local)
    stretches, listed = runs(found.path), datasets.cpg_islands(state.source)
    met = sum(bool(found.path[first - 1 : last].any()) for first, last in listed)
    share = bases_in(stretches) / len(found.path)
    sentence = f"The best path marks {percent(share)} of the {len(found.path):,} bases as island, in "
    sentence += f"{count(len(stretches), 'stretch', 'stretches')}. "
    sentence += (
        f"It overlaps {met} of EMBOSS’s {len(listed)} islands." if listed else "EMBOSS finds no island."
    )
    values = [
        ll.Value("covered", share, "Share marked", BLUE, written=percent),
        ll.Value("islands_met", met, "EMBOSS’s islands found", GOLD),
    ]
    return ll.View([*values, *results(found)], sentence, [dna_chart(found, listed, sentence)])


def results(found: Decoding | None) -> list[ll.Value]:
    """The values that every state has. The lists are empty if the model cannot give the rolls."""
    return [
        ll.Value(
            "log_likelihood",
            found.log_likelihood if found else None,
            "Log-likelihood",
            advanced=True,
            written=four_digits,
        ),
        ll.Value("loaded", found.smoothed if found else []),
        ll.Value("filtered", found.filtered if found else []),
        ll.Value("path", found.path if found else []),
        ll.Value("stretches", runs(found.path) if found else []),
    ]


def scores(found: Decoding, truth: States) -> list[ll.Value]:
    def wrong(calls: np.ndarray) -> int:
        return int(np.sum(calls != truth))

    return [
        ll.Value("wrong_path", wrong(found.path), "Errors: best path"),
        ll.Value("wrong_smoothed", wrong(found.smoothed > 0.5), "Errors: smoothed"),
        ll.Value("wrong_filtered", wrong(found.filtered > 0.5), "Errors: filtered"),
        ll.Value("truth", truth),
    ]


def described(path: States) -> str:
    stretches = runs(path).tolist()
    if len(stretches) > 2:
        return f"loaded in {len(stretches)} stretches"
    spans = [str(first) if first == last else f"{first}–{last}" for first, last in stretches]
    rolls = "roll" if path.sum() == 1 else "rolls"
    return f"loaded for {rolls} {' and '.join(spans)}" if spans else "fair throughout"


def compared(log_guess: float, log_best: float, best: str) -> str:
    if log_guess == -math.inf:
        return "Under this model your path is impossible."
    if log_best - log_guess < 1e-9:
        return "No path is more probable than yours!"
    return f"{best} is {ratio(log_best - log_guess)} times as probable as yours."


def new_game() -> ll.Button:
    changes = {"source": "game", "length": SHOWN, "seed": ll.NEW_SEED, "reveal": False}
    return ll.Button("New game", changes, name="new")


def game_of(state: ll.State) -> Game:
    return typed(state.rolls) if state.source == "typed" else simulated(state.length, state.seed)


@lru_cache(maxsize=2)
def typed(text: str) -> Game:
    return Game(read_rolls(text), None)


@lru_cache(maxsize=2)
def simulated(length: int, seed: int) -> Game:
    return Game(*simulate(length, seed))


@lru_cache(maxsize=2)
def decoded(rolls: bytes, to_loaded: float, to_fair: float, six: float) -> Decoding | None:
    return decode(casino_chain(np.frombuffer(rolls, dtype=np.uint8), to_loaded, to_fair, six))


@lru_cache(maxsize=2)
def scanned(accession: str, island_length: float, gap_length: float, local: bool) -> Decoding:
    from bayeslab import datasets

    bases = encode(datasets.dna(accession))
    background = transition_counts(bases).astype(np.float64) + 1 if local else BACKGROUND
    found = decode(island_chain(bases, island_length, gap_length, background))
    assert found, "no table has a zero, so every path is possible"
    return found
