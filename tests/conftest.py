import os
import signal
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")  # every test runs the kernels with their indices checked
os.environ["WAYSTONE_GAMES"] = os.path.join(os.path.dirname(__file__), "toy_games")  # and with a third game
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts with it ignored


settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def own_data_folder(tmp_path_factory):
    """Solved puzzles are not the developer's."""
    os.environ["WAYSTONE_DATA"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture
def prunings(monkeypatch):
    """A function that tells how often each pruning rule has been used, by all of the test's searches so far."""
    from helpers import prunings_in
    from waystone.games.compiled.threaded_search import SearchThreads

    counts, teams, set_up = Counter(), [], SearchThreads.__init__

    def so_far():
        while teams:
            for search in teams.pop().searches:
                counts.update(prunings_in(search.record))
        return counts

    monkeypatch.setattr(SearchThreads, "__init__", lambda group, *args: (set_up(group, *args), teams.append(group))[0])
    return so_far
