import json
import struct

import pytest

import waystone
from waystone.games.compiled.network.evaluator_files import Evaluator, read_evaluator
from waystone.games.compiled.network.shape import weight_count

WEIGHT_COUNT = weight_count(64)
WEIGHTS = struct.pack("<f", 0.25) * WEIGHT_COUNT
TEXT = Evaluator("keltis", WEIGHTS, {"games": 8}).to_text()
NO_NUMBERS = struct.pack("<f", float("nan")) * WEIGHT_COUNT


def changed(**fields):
    return json.dumps(json.loads(TEXT) | fields)


def changed_array(**fields):
    arrays = json.loads(TEXT)["arrays"]
    return changed(arrays=arrays | {"win": arrays["win"] | fields})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_back_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "mine.json").write_text(TEXT, encoding, newline="\r\n")
    evaluator = read_evaluator(tmp_path / "mine.json", "keltis")
    assert (evaluator.weights, evaluator.training) == (WEIGHTS, {"games": 8})


@pytest.mark.parametrize(
    ("text", "says"),
    [
        pytest.param(TEXT[:5000], "damaged, or no evaluator", id="cut short"),
        pytest.param("", "damaged, or no evaluator", id="empty"),
        pytest.param(TEXT.replace("AACAPg", "AACAPw", 1), "checksum", id="one letter"),
        pytest.param(changed_array(float32="AAAA"), "3 bytes", id="too few"),
        pytest.param(changed_array(float32=[1, 2]), "base64", id="a list"),
        pytest.param(changed_array(float32="é"), "base64", id="an accent"),
        pytest.param(changed_array(shape=[65]), "names and shapes", id="another shape"),
        pytest.param(changed(arrays=[1]), "names and shapes", id="no arrays"),
        pytest.param(changed(format=1, weights="AAAA"), "3 bytes", id="too few in format 1"),
        pytest.param(
            Evaluator("keltis", NO_NUMBERS).to_text(),
            "no numbers",
            id="NaN",
        ),
        pytest.param(changed(evaluator="labyrinth"), "trained for 'labyrinth'", id="another game"),
        pytest.param(changed(format=3), "Upgrade", id="a later format"),
        pytest.param('game = "keltis"', "not an evaluator", id="a position"),
        pytest.param("\x80\x04\x95\x00\x00", "binary file", id="a pickle"),
    ],
)
def test_a_damaged_file_is_refused_by_name_and_cause(tmp_path, text, says):
    (tmp_path / "mine.json").write_text(text, "utf-8")
    with pytest.raises(waystone.InputError, match=f"mine.json.*{says}"):
        read_evaluator(tmp_path / "mine.json", "keltis")
