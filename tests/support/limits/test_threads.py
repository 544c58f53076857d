import threading

import pytest

from waystone.support.limits.threads import on_threads, stop_if_given_up


def test_results_keep_their_order():
    assert list(on_threads(3)(lambda n: n * n, range(50))) == [n * n for n in range(50)]


def test_a_failure_stops_the_pieces_that_are_under_way():
    started, outcomes = threading.Event(), []

    def work(number):
        if number == 0:
            started.wait()
            raise ZeroDivisionError
        for _ in range(3000):
            started.set()
            stop_if_given_up()
            threading.Event().wait(0.01)
        outcomes.append("ran to its end")

    with pytest.raises(ZeroDivisionError):
        list(on_threads(2)(work, range(2)))
    assert outcomes == []
