from collections import Counter
from dataclasses import replace
from itertools import islice, permutations
from math import inf, nan, sin
from random import Random
from statistics import median_low

import pytest

from parlour.network import first_lesson, from_table, read_table
from parlour.network.classes import confusions
from parlour.network.guessing import guessing
from parlour.network.lesson import Example
from parlour.network.presets import preset, steps_for
from parlour.network.table import Table
from parlour.refusal import Malformed
from tests.support.tables import FRUIT

XOR = Table(["a", "b", "y"], [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]])


def predictions(lesson, steps):
    answers = lesson.answers(lesson.train(steps))
    pairs = zip(lesson.examples, answers, strict=True)
    return [answer.predictions[0] for _, answer in sorted(pairs)]


@pytest.mark.parametrize("seed", range(1, 9))
def test_the_gates_converge_in_a_default_workbooks_steps(judge, seed):
    for name, truth in ("and", [0, 0, 0, 1]), ("xor", [0, 1, 1, 0]):
        lesson = preset(name, judge, seed=seed)
        assert predictions(lesson, steps_for(name)) == pytest.approx(truth, abs=0.1)
    own = from_table(XOR, seed=seed)
    assert predictions(own, 1_000) == pytest.approx([0, 1, 1, 0], abs=0.1)


def test_one_hidden_unit_learns_and_but_not_xor(judge):
    learnt = predictions(preset("and", judge, hidden=1), 1_000)
    assert learnt == pytest.approx([0, 0, 0, 1], abs=0.1)
    lesson = preset("xor", judge, hidden=1)
    score, _ = lesson.scores(lesson.answers(lesson.train(2_000)))
    assert score.accuracy <= 0.75


def test_patches_are_labelled_as_a_search_for_paths_labels_them(judge):
    def touch(a, b):
        return abs(a // 3 - b // 3) + abs(a % 3 - b % 3) == 1

    paths = [p for p in permutations(range(9), 4) if all(map(touch, p, p[1:]))]
    examples = preset("patch", judge).examples
    assert len({example.inputs for example in examples}) == 512
    for _, cells, (label,) in examples:
        assert label == any(all(cells[i] for i in path) for path in paths)
    assert sum(example.targets[0] for example in examples) == 226


def test_the_patch_network_beats_guessing_on_patches_that_it_never_saw(judge):
    lesson = preset("patch", judge)
    trained_on, held_out = lesson.scores(lesson.answers(lesson.train(steps_for("patch"))))
    assert (trained_on.examples, held_out.examples) == (384, 128)
    assert held_out.accuracy > 0.85


@pytest.mark.parametrize("name", ["ring", "moons"])
def test_the_figures_of_points_need_their_hidden_units(judge, name):
    def accuracy(hidden):
        lesson = preset(name, judge, hidden=hidden)
        return lesson.scores(lesson.answers(lesson.train(steps_for(name))))[0].accuracy

    assert accuracy(1) < 0.9 < 0.97 < accuracy(None)


def test_classes_are_learnt_from_words_and_numbers():
    lesson = from_table(read_table(FRUIT))
    assert (lesson.network.shape, lesson.classes) == ((5, 8, 3), ["lime", "melon", "plum"])
    assert list(map(str, lesson.feed_names[1:5])) == [
        "skin: green",
        "skin: purple",
        "skin: yellow",
        "ripe: yes",
    ]
    assert lesson.encode([2, 1, 0, 2])[1:] == pytest.approx([-1, 1, -1, -1, 0.1, 0.1, 0.9])
    untrained, network = lesson.answers(lesson.network), lesson.train()
    answers = lesson.answers(network)
    _, held_out = lesson.scores(answers)
    assert (held_out.accuracy, held_out.miss) == (1, None)
    truths = Counter(example.targets[0] for example in lesson.examples[lesson.trained_on :])
    assert confusions(lesson, answers) == [
        [truths[i] * (i == j) for j in range(3)] for i in range(3)
    ]
    assert list(map(sum, confusions(lesson, untrained))) == [truths[i] for i in range(3)]
    assert confusions(lesson, untrained) != confusions(lesson, answers)
    assert guessing(lesson)[::2] == ("plum", truths[2] / lesson.held_out)
    assert lesson.predict(network, [21, "Yellow", "no"]) == ["melon"]
    for inputs, cause in (
        ([1], "a value for each"),
        ([1, "red", "no"], "only green"),
        (["a"] * 3, "a number"),
    ):
        with pytest.raises(Malformed, match=cause):
            lesson.predict(network, inputs)


def test_examples_held_out_have_no_say_in_training(judge):
    lesson = preset("patch", judge)
    flipped = [e._replace(targets=(1 - e.targets[0],)) for e in lesson.examples[384:]]
    other = replace(lesson, examples=[*lesson.examples[:384], *flipped])
    assert other.train(600) == lesson.train(600)


def test_a_curve_is_learnt_in_the_tables_own_units():
    chance = Random(1)
    xs = [chance.uniform(0, 300) for _ in range(100)]
    lesson = from_table(Table(["x", "same", "y"], [[x, 7, 5000 + 900 * sin(x / 100)] for x in xs]))
    _, held_out = lesson.scores(lesson.answers(lesson.train()))
    assert held_out.examples == 20
    assert held_out.accuracy is None
    assert held_out.miss < 45
    assert {example.inputs[1] for example in lesson.fed} == {0}


def noisy(rows, signal):
    """A quantity that has this much of a slope, under noise with a few far outliers."""
    chance = Random(1)
    inputs = [[chance.random() for _ in range(4)] for _ in range(rows)]
    return Table(list("abcdy"), [[*x, signal * x[0] + chance.expovariate(1)] for x in inputs])


def test_noisy_data_trains_steadily_and_beats_guessing():
    table = noisy(200, 3)

    def last_misses(lesson):
        last = islice(replace(lesson, network=lesson.train(10_080)).steps(), 40)
        return [lesson.scores(lesson.answers(step.after))[1].miss for step in last]

    lesson = from_table(table)
    chosen, fixed = last_misses(lesson), last_misses(from_table(table, rate=2))
    assert max(chosen) - min(chosen) < (max(fixed) - min(fixed)) / 2
    assert max(chosen) < guessing(lesson).miss
    assert f"rate of {lesson.learning_rate:g} and {lesson.enough:,} steps" in str(lesson.notes[0])


def test_a_quantity_that_has_levelled_off_takes_the_lowest_rate(monkeypatch):
    def rate_after(*errors):
        monkeypatch.setattr("parlour.network.tuning._trial", lambda *_: [[e] for e in errors])
        return from_table(noisy(20, 1)).learning_rate

    assert (rate_after(9, 7, 5, 3, 1.2, 1), rate_after(9, 7, 5, 3, 1.02, 1)) == (0.25, 0.125)


def test_a_trial_gives_little_effort_to_noise_and_much_to_a_clean_curve():
    curve = Table(["x", "y"], [[x, sin(x / 9)] for x in range(100)])
    noise, clean = from_table(noisy(60, 0)), from_table(curve)
    assert 4 * noise.learning_rate * noise.enough <= clean.learning_rate * clean.enough


def test_the_rows_held_out_have_no_say_in_the_trial_or_in_filling_gaps():
    def lesson_of(rows):
        return from_table(read_table("\n".join(["a,b,c,d,y", *rows]).encode()))

    rows = [",".join(f"{x:.4f}" for x in row) for row in noisy(60, 0).rows]
    rows = ["?" + row[6:] if n % 3 == 0 else row for n, row in enumerate(rows)]
    lesson = lesson_of(rows)
    trained = lesson.examples[: lesson.trained_on]
    known = [e.inputs[0] for e in trained if e.number % 3 != 1]
    assert {e.inputs[0] for e in lesson.examples if e.number % 3 == 1} == {median_low(known)}
    for example in lesson.examples[lesson.trained_on :]:
        rows[example.number - 1] = f"{example.number}00,-70,5,5,{example.number}000"
    other = lesson_of(rows)
    assert other.examples[: lesson.trained_on] == trained
    assert (other.learning_rate, other.enough) == (lesson.learning_rate, lesson.enough)


@pytest.mark.parametrize("train_biases", [True, False])
def test_many_steps_at_once_give_the_very_numbers_of_single_steps(train_biases):
    lesson = replace(from_table(read_table(FRUIT), rate=0.7), train_biases=train_biases)
    assert lesson.train(70) == next(islice(lesson.steps(), 70, None)).before
    far = replace(first_lesson(), examples=[Example(1, [-90_000, 0.1], [0.01, 0.99])])
    assert far.train(1) == next(far.steps()).after


def test_the_seed_decides_everything():
    assert from_table(XOR, seed=3) == from_table(XOR, seed=3) != from_table(XOR, seed=4)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"learning_rate": nan}, "learning rate"),
        ({"learning_rate": -1}, "learning rate"),
        ({"words": {0: ["a", "b"]}}, "words do not fit"),
        ({"held_out": 1}, "left to train on"),
        ({"examples": []}, "left to train on"),
        ({"examples": [Example(1, [1], [1, 1])]}, "one number for each"),
        ({"examples": [Example(1, [1, inf], [1, 1])]}, "15 digits"),
        ({"examples": [Example(1, [1, nan], [1, 1])]}, "15 digits"),
    ],
)
def test_a_lesson_that_cannot_be_trained_is_refused(change, cause):
    with pytest.raises(Malformed, match=cause):
        replace(first_lesson(), **change)
