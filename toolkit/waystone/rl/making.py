"""`waystone.env`, which checks its arguments and loads PettingZoo only when it is called."""

from typing import TYPE_CHECKING, Literal, Unpack

from waystone.games.compiled.compiled_game import compiled
from waystone.games.options import SetupOptions, equipment_for, game_options
from waystone.games.registry import game_named
from waystone.support.declaring.checking import checked_with
from waystone.support.messages.errors import InputError, in_range

if TYPE_CHECKING:
    from waystone.rl.environment import Environment
else:
    Environment = object


@checked_with(game_options("setup_options"))
def env(
    game: str,
    players: int = 2,
    *,
    render_mode: Literal["ansi", "human", "rgb_array"] | None = None,
    **options: Unpack[SetupOptions],
) -> Environment:
    """A PettingZoo AEC environment. A move is a few small actions, and an agent observes only what it may see.

    >>> table = waystone.env("keltis", 3)
    >>> table.reset(seed=1)
    >>> table.agent_selection
    'player_0'
    """
    rules = compiled(game_named(game), "a learning environment")
    in_range("players", players, 2, rules.max_players)
    equipment = equipment_for(rules, options)
    try:
        from waystone.rl import environment
    except ModuleNotFoundError:
        raise InputError('env needs PettingZoo. In a clone of waystone, run: pip install ".[rl]"') from None
    return environment.Environment(rules, equipment, players, render_mode)
