"""The names under which release 0.2 offered `waystone.game`, so that games written for it still load."""

import sys

from waystone.game import game, house_rules, options, parts, position, position_files, results

for _module in game, house_rules, options, parts, position, position_files, results:
    sys.modules[_module.__name__.replace("waystone.game.", "waystone.contract.")] = _module
