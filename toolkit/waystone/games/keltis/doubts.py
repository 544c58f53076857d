"""What a Keltis position may hold, but a game from the box would not."""

from waystone.games.keltis.board import Board
from waystone.games.keltis.cards import CLOVER, DECK_SIZE, STONE
from waystone.games.keltis.rules import Position


def doubts(position: Position) -> list[str]:
    found, box, players = [], Board().tiles, position.players
    on_board = [tile for path in position.tiles for tile in path]
    held = sum(player.stones for player in players)
    if held + on_board.count(STONE) > box.count(STONE):
        found.append(
            f"the players hold {held} wishing stones and {on_board.count(STONE)} lie on the board, "
            f"but the box has only {box.count(STONE)}."
        )
    if on_board.count(CLOVER) > box.count(CLOVER):
        found.append(f"{on_board.count(CLOVER)} clovers lie on the board, but the box has only {box.count(CLOVER)}.")
    dealt = sum(map(len, position.discards)) + sum(len(p.hand) + sum(map(len, p.rows)) for p in players)
    aside = position.cards_set_aside(len(players))
    if aside and position.pile and len(position.pile) > (left := DECK_SIZE - aside - dealt):
        found.append(
            f"the pile has {len(position.pile)} cards, but with {aside} set aside the deck leaves only "
            f"{max(0, left)}. Check draw_pile_size."
        )
    return found
