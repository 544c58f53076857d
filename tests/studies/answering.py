"""A study's figure, answered from rows that a test makes up."""

import pandas as pd

from waystone.studies.answering.answers import Answer
from waystone.studies.answering.sums import DEAL, Sums
from waystone.studies.files import read_study

RUN = {"game": "keltis", "policies": ["random", "greedy", "heuristic"]}


def question(**figure):
    return read_study({"simulate": RUN, "figure": {"title": "T", **figure}}).questions[0]


def answered(asked, deals, **columns):
    sums, (run,) = Sums(asked, "the study"), asked.sources
    sums.gather(pd.DataFrame({DEAL: deals, **run.cases[0].labels, **columns}))
    sums.add_up()
    return Answer(sums).exhibit()
