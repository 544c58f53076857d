"""Training the expert on for each case of a study. The evaluators are kept in the cache for the next run."""

import hashlib
import logging
from dataclasses import replace

from waystone.games.base.house_rules import spelled
from waystone.games.compiled.compiled_game import compiled
from waystone.games.compiled.network.evaluator_files import Evaluator, read_evaluator
from waystone.games.compiled.policies import EXPERT
from waystone.games.players.policies import policy_name, training_notes
from waystone.simulation.setup import Setup
from waystone.studies.plan import Case, Run
from waystone.support.files.cache_folder import cache_folder
from waystone.support.messages.errors import InputError
from waystone.training.train import contents_of, train_on

SEED = 1  # not the study's, so that a new seed needs no new training


def _evaluator(setup: Setup, games: int, threads: int) -> Evaluator:
    game, players = compiled(setup.game, "training"), len(setup.policies)
    start = game.policies[EXPERT].learned_weights()
    key = hashlib.sha256(repr((contents_of(setup.equipment), players, games, start)).encode()).hexdigest()[:24]
    path = cache_folder() / "experts" / f"{game.name}-{key}.json"
    try:
        return read_evaluator(path, game.name)
    except InputError:
        rules = " ".join(spelled(setup.equipment.house_rules)) or "the printed rules"
        logging.getLogger("waystone").info("Training the expert for %s: %s players, %s.", game.title, players, rules)
    text = train_on(game, setup.equipment, players, games, SEED, threads).to_text()
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")  # a file that is cut off fails to read, and is made again
    return read_evaluator(path, game.name)


def _retrained(case: Case, games: int, threads: int) -> Case:
    setup = case.setup
    if EXPERT not in map(policy_name, setup.policies):
        return case
    expert = compiled(setup.game, "training").policies[EXPERT]
    trained, outdated = expert.judging_by(_evaluator(setup, games, threads)), training_notes(setup.layout(), [expert])
    policies = tuple(trained if policy == expert else policy for policy in setup.policies)
    notes = tuple(note for note in setup.notes if note not in outdated)
    return replace(case, setup=replace(setup, policies=policies, notes=notes))


def retrained_cases(run: Run, threads: int) -> tuple[Case, ...]:
    return tuple(_retrained(case, run.training_games, threads) if run.training_games else case for case in run.cases)
