"""What the first view holds, how its numbers are written, and what a case leaves alone."""

import re
from dataclasses import dataclass

import pytest

import livelab as ll
from bayeslab import labs
from livelab.hosts.page.form import field
from livelab.hosts.page.frame import frame
from livelab.hosts.page.still import html
from livelab.hosts.readout import value_text
from livelab.lab.view import first_and_rest
from tests.livelab.lab.test_handling import DIAL, altered


def test_the_first_three_that_are_not_advanced_come_first_and_none_is_lost():
    values = [ll.Value(name, 1, name, advanced=name == "b") for name in "abcde"] + [ll.Value("list", [])]
    assert [[each.name for each in part] for part in first_and_rest(values)] == [[*"acd"], [*"be"]]
    controls = [ll.Moves("played", "Played", [], 0, 1, 1), *(ll.Toggle(name, name, True) for name in "abcd")]
    assert [[each.name for each in part] for part in first_and_rest(controls)] == [[*"abc"], ["d"]]


def test_a_folded_control_that_acts_is_announced_and_an_empty_part_has_no_door():
    assert frame(ll.open_lab(DIAL, count=2).session)["doors"] == {
        "working": "",
        "data": "",
        "more": "More controls (1 changed)",
    }


@pytest.mark.parametrize(
    ("value", "text"),
    [(1.8, "1.8"), (1.011e-05, "1.01×10⁻⁵"), (-13.57, "−13.6"), (-12000, "−12,000"), (None, "none")],
)
def test_a_value_is_written_as_a_sentence_would_write_it(value, text):
    assert value_text(ll.Value("x", value, "X")) == text
    assert value_text(ll.Value("x", [0.9074, 1], "X", written=ll.percent)) == "90.7%, 100%"


def test_a_small_number_in_a_box_has_no_exponent():
    assert re.search(r'type="number"[^>]* value="0.00001"', field(ll.Slider("p", "P", 0, 0, 1), 1e-5))


def test_a_page_refuses_a_control_that_it_does_not_know():
    @dataclass(frozen=True)
    class Knob(ll.Control):
        pass

    with pytest.raises(ValueError, match="cannot show 'turn': it knows no control Knob"):
        field(Knob("turn", "Turn", 0), 0)


def test_an_experiment_points_at_a_figure_that_is_there_and_a_vote_at_an_experiment(tmp_path):
    with pytest.raises(ValueError, match=r"dial.py, line \d+: .* no figure is named 'Dial'"):
        html(ll.Lab(altered(tmp_path, 'named("Dial")', 'named("Clock")')))
    with pytest.raises(ValueError, match="no experiment 'typo'"):
        ll.open_lab(DIAL).with_vote("typo")


def test_cases_keep_the_rounds_played_by_hand_and_reset_clears_them():
    lab = labs.monty_hall()
    session = lab.session
    for _ in range(8):
        session.press("door_1")
    played = lab.values["by_hand"], lab.controls["deal"]
    assert played[0]["stay"][1] == 4
    for changes in [*map(session.preset_changes, session.presets), *(e.changes for e in session.experiments)]:
        session.show_case(changes)
    session.show_case({})
    assert (lab.values["by_hand"], lab.controls["deal"]) == played
    session.reset()
    assert lab.controls["moves"] == []


def test_a_drags_frame_leaves_out_only_what_is_unseen():
    lab = labs.cinema().session
    whole, hurried = frame(lab), frame(lab, ["tables", 1])
    left_out = {"tables": None, "figures": [whole["figures"][0], {}]}
    assert hurried == whole | left_out | {"doors": whole["doors"] | {"working": None}}


def test_a_tables_rows_can_wait_until_they_are_shown():
    calls = []
    table = ll.Table(["n", "word"], lambda: calls.append(1) or [[1234, "a"]])
    assert not calls
    assert (table.rows, table.numeric, calls) == ([["1,234", "a"]], [True, False], [1])
    for rows in ([[1, 2]], lambda: [[1, 2]]):
        with pytest.raises(ValueError, match="Every row needs 1 cells"):
            assert ll.Table(["n"], rows).rows
