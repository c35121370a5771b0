import json
import math
import re
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayeslab import cpg_transitions, datasets, labs
from livelab.hosts.page.frame import frame

ISLAND, BACKGROUND = cpg_transitions()
WEIGHTS = {
    (a, b): math.log(ISLAND[i, j] / BACKGROUND[i, j])
    for i, a in enumerate("ACGT")
    for j, b in enumerate("ACGT")
}


def by_hand(sequence):
    return sum(WEIGHTS.get(step, 0) for step in pairwise(sequence.upper()))


def assert_sound(lab):
    json.dumps([lab.values, frame(lab.session)], allow_nan=False)
    assert "nan" not in repr(lab).lower()


@pytest.fixture
def fasta(tmp_path):
    def save(text):
        path = tmp_path / "mine.fasta"
        path.write_text(text)
        return path

    return save


def test_the_books_two_sequences():
    values = labs.cpg().values
    assert [values["score"], values["score_per_transition"]] == pytest.approx([5.999188, 0.461476], abs=1e-6)
    assert values["decision"] == "island"
    values = labs.cpg(sequence="ATTATAGCATTTAA").values
    assert (values["score"], values["decision"]) == (pytest.approx(-5.938289, abs=1e-6), "background")


@settings(max_examples=60)
@given(st.text("ACGTNacgtn", max_size=50), st.floats(-10, 40))
def test_any_typed_sequence(sequence, threshold):
    lab = labs.cpg(sequence=sequence, threshold=threshold)
    assert lab.values["score"] == pytest.approx(by_hand(sequence), abs=1e-9)
    assert (lab.values["decision"] == "island") == (by_hand(sequence) > threshold)
    assert_sound(lab)


@pytest.mark.parametrize("sequence", ["", "C", "CNG"])
def test_without_a_transition_the_lab_says_so(sequence):
    lab = labs.cpg(sequence=sequence)
    assert [lab.values[name] for name in ("score", "score_per_transition", "decision")] == [0, None, "either"]
    assert "no evidence yet" in repr(lab)


def test_the_score_per_transition_counts_only_unbroken_steps():
    assert labs.cpg(sequence="CGNNCG").values["score_per_transition"] == pytest.approx(WEIGHTS["C", "G"])


def test_a_likelihood_ratio_too_large_for_a_float_is_still_put_in_words():
    assert "over 10³⁰⁰" in repr(labs.cpg(sequence="CG" * 500))


def test_the_keys_edit_the_sequence_and_the_last_step_is_outlined():
    lab = labs.cpg()
    for key in ("clear", "delete", "A", "C", "T", "delete", "G"):
        lab.session.press(key)
    assert lab.controls["sequence"] == "ACG"
    shapes = lab.session.view.figures[2].to_plotly()["layout"]["shapes"]
    [outline] = [shape for shape in shapes if shape["type"] == "rect"]
    assert (outline["y0"] < 1 < outline["y1"]) and (outline["x0"] < 2 < outline["x1"])


def test_a_pasted_record_is_read_without_its_title():
    assert labs.cpg(sequence=">a gene, part 2\nacgcgcg\nTACGCGT\n").values == labs.cpg().values


def test_a_stray_letter_is_named_and_changes_nothing():
    lab = labs.cpg()
    with pytest.raises(ValueError, match="Character 6 of the sequence, 'E'"):
        lab.set(sequence=">x\nACE")
    assert lab.controls["sequence"] == "ACGCGCGTACGCGT"


@pytest.mark.parametrize(("source", "share"), [("Z69719.1", 0.430), ("U01317.1", 0.003)])
def test_the_scans_of_the_books_dna(source, share):
    assert labs.cpg(source=source).values["covered"] == pytest.approx(share, abs=5e-4)


@settings(max_examples=12)
@given(st.integers(50, 1000), st.floats(-10, 40), st.integers(0, 900))
def test_any_scan_agrees_with_summing_each_window(window, threshold, gap):
    dna = datasets.dna("Z69719")
    text = dna[15_300:16_000] + "N" * gap + dna[16_000:16_301]
    steps = np.array([WEIGHTS.get(step, 0) for step in pairwise(text)])
    painted = np.zeros(len(text), dtype=bool)
    for i in range(len(text) - window + 1):
        if 2 * text.count("N", i, i + window) <= window and steps[i : i + window - 1].sum() > threshold:
            painted[i : i + window] = True
    lab = labs.cpg(sequence=text, window=window, threshold=threshold)
    assert lab.values["covered"] == pytest.approx(painted.mean())
    assert_sound(lab)


def test_a_scan_of_nothing_but_unknown_bases_says_so():
    lab = labs.cpg(sequence="N" * 2000)
    assert "more than half unknown" in repr(lab)
    assert_sound(lab)


def test_a_file_gives_what_its_bases_give_when_typed(fasta):
    dna = datasets.dna("Z69719")[15_000:18_000]
    wrapped = "\n".join(dna[i : i + 60].lower() for i in range(0, len(dna), 60))
    lab = labs.cpg(data=fasta(f">short\nACGCGCGTACGCGT\n>long\n{wrapped}\n>empty\n"))
    assert lab.values == labs.cpg().values
    assert lab.controls["data"].summary == "Read mine.fasta: 3 records and 3,014 bases."
    lab.set(record=2)
    assert lab.values == labs.cpg(sequence=dna).values
    lab.set(record=3)
    assert "no evidence" in repr(lab)


def test_every_record_of_a_file_too_large_for_a_menu_can_be_reached(fasta):
    path = fasta(">read\nAT\n" * 999 + ">last\nCG\n")
    assert labs.cpg(data=path, record=1000).values["score"] == pytest.approx(WEIGHTS["C", "G"])


def test_a_refused_file_leaves_the_lab_as_it_was(fasta, tmp_path):
    lab = labs.cpg(sequence="CGCG")
    for data, cause in (
        (fasta(">p\nMVHLTPEEK\n"), "not protein"),
        (tmp_path / "no.fa", "no.fa"),
        ({}, "data"),
    ):
        with pytest.raises(ValueError, match=cause):
            lab.set(data=data)
    assert lab.values == labs.cpg(sequence="CGCG").values


def test_one_island_in_ten_million_bases_is_found_and_drawn_with_few_points(fasta):
    lab = labs.cpg(data=fasta(">big\n" + "AT" * 3_000_000 + "CG" * 150 + "AT" * 1_999_850))
    [[first, last]] = lab.values["stretches"]
    assert 5_999_800 < first <= 6_000_001 and 6_000_300 <= last < 6_000_500
    figure = lab.session.view.figures[0].to_plotly()
    [marks] = [trace["x"] for trace in figure["data"] if trace["name"] == "above it"]
    assert 5_975_000 < min(marks) <= max(marks) < 6_025_000
    assert len(json.dumps(figure)) < 100_000


def test_a_typed_sequence_has_the_same_limit_as_a_file():
    with pytest.raises(ValueError, match="more than 10,000,000 bases"):
        labs.cpg(sequence="A" * 10_000_001)


def test_the_strand_shows_its_last_bases_and_announces_a_score_beyond_the_gauge():
    sequence = "CG" * 100 + "ATNCG"
    drawing = labs.cpg(sequence=sequence).session.view.figures[0].to_svg()
    assert "".join(re.findall(r">([ACGTN])<", drawing)) == sequence[-56:]
    assert "The last 56 of 205 bases" in drawing and f"score {by_hand(sequence):+.2f} →" in drawing


def test_a_click_changes_one_base():
    lab = labs.cpg(sequence="ac cn")
    lab.session.click(list(lab.session.view.figures[0].clicks)[2])
    assert lab.controls["sequence"] == "ACGN"


def test_a_distant_threshold_is_announced_and_does_not_flatten_the_running_score():
    near, far = (labs.cpg(threshold=t).session.view.figures[1].to_plotly()["layout"] for t in (0, 30))
    assert near["yaxis"] == far["yaxis"]
    assert [note["text"] for note in far["annotations"]] == ["threshold 30 ↑"]
