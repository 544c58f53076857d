"""The treasures that have a picture, under all the names that people give them."""

from collections import defaultdict
from collections.abc import Iterable

_ICONS = {  # with the German and the Dutch names
    "\N{BAT}": "bat fledermaus vleermuis",
    "\N{BEETLE}": "beetle käfer kaefer kever",
    "\N{BOOKS}": "book buch boek",
    "\N{CANDLE}": "candle kerze leuchter kerzenleuchter kaars kandelaar",
    "\U0001fa8e": "chest truhe schatztruhe kiste schatzkiste kist schatkist",
    "\N{COIN}": "coins coin münzen muenzen münze geld geldbeutel goldsack munten munt geldbuidel",
    "\N{CROWN}": "crown krone kroon",
    "\N{DRAGON}": "dragon drache draak",
    "\N{FAIRY}": "fairy fee elfe elf",
    "\N{GEM STONE}": "gem edelstein smaragd diamant edelsteen",
    "\N{GENIE}": "genie flaschengeist dschinn djinn flessengeest",
    "\N{GHOST}": "ghost gespenst geist spook geest",
    "\N{MILITARY HELMET}": "helmet helm ritterhelm",
    "\N{KEY}": "key schlüssel schluessel sleutel sleutels",
    "\N{LIZARD}": "lizard eidechse salamander hagedis",
    "\N{WORLD MAP}": "map karte schatzkarte landkarte kaart schatkaart",
    "\N{BUTTERFLY}": "moth motte falter schmetterling mot vlinder",
    "\N{MOUSE}": "mouse maus ratte muis rat",
    "\N{OWL}": "owl eule uil",
    "\N{TEST TUBE}": "potion trank zaubertrank drank toverdrank",
    "\N{RING}": "ring",
    "\N{SKULL}": "skull totenkopf schädel schaedel schedel doodshoofd",
    "\N{SPIDER}": "spider spinne spin",
    "\N{DAGGER KNIFE}": "sword schwert zwaard",
    "\N{TROLL}": "troll kobold gnom zwerg trol kabouter",
}
ICONS = {name: icon for icon, names in _ICONS.items() for name in names.split()}


def alike_in_picture(names: Iterable[str]) -> list[list[str]]:
    """The groups of two or more of these names that have the same picture."""
    by_icon = defaultdict[str, list[str]](list)
    for name in sorted(ICONS.keys() & set(names)):
        by_icon[ICONS[name]].append(name)
    return [group for group in by_icon.values() if len(group) > 1]
