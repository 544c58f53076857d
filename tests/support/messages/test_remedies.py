"""Problems keep their parts, so that the page and the prompt can each give their own remedy."""

import pickle

import pytest

import waystone
from waystone.support.messages.errors import Problem
from waystone.support.messages.remedies import AT_THE_PROMPT, ON_THE_PAGE, message_of

HIDDEN = {"game": "keltis", "to_move": 2, "players": [{"hand": ["red1"]}, {}]}
ALONE = {"game": "keltis", "players": [{"hand": ["red1"]}]}


def refusal(function, table):
    with pytest.raises(waystone.InputError) as caught:
        function(waystone.load_record(table).at())
    return caught.value


def test_a_problem_reads_as_a_sentence_and_survives_pickling():
    problem = pickle.loads(pickle.dumps(Problem("a.toml", "hand", "it is odd.", "Mend it.", "odd", player=2)))
    assert problem == "a.toml, hand: it is odd. Mend it."
    assert (problem.place, problem.kind, problem.values) == ("hand", "odd", {"player": 2})
    assert problem.but(source="", remedy="") == "hand: it is odd."


def test_only_the_owner_of_a_file_is_told_to_edit_it():
    error = refusal(waystone.solve, HIDDEN)
    assert "to_move" in str(error)
    assert message_of(error, AT_THE_PROMPT).endswith("Type player 2's move once you have seen it.")
    assert message_of(error, ON_THE_PAGE).startswith("The player to move has no known card. Make player 2's move")


@pytest.mark.parametrize("table", [HIDDEN, ALONE])
def test_the_page_names_no_command(table):
    error = refusal(waystone.endgame, table)
    assert "`" in str(error)
    assert "`" not in message_of(error, ON_THE_PAGE)
