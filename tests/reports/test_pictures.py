"""Pictures are the same under any settings of the user's, and show any text."""

import xml.etree.ElementTree as ET

import matplotlib
import pytest
from matplotlib.text import Text

import waystone
from support import AWKWARD, cli

HOSTILE_SETTINGS = "text.usetex: True\nfont.size: 60\nsavefig.bbox: tight\nfigure.facecolor: black\nbackend: qtagg\n"


@pytest.mark.parametrize("command", ["show lab.toml --picture {}/a.png", "stats kel.toml --report {}"])
def test_the_users_settings_change_nothing(tmp_path, command):
    (tmp_path / "matplotlibrc").write_text(HOSTILE_SETTINGS)
    hostile = {"MPLBACKEND": "no-such-backend", "MATPLOTLIBRC": str(tmp_path / "matplotlibrc")}
    written = []
    for folder, environment in (tmp_path / "plain", {}), (tmp_path / "hostile", hostile):
        cli(*command.format(folder).split(), cwd=AWKWARD, **environment)
        written.append({file.name: file.read_bytes() for file in folder.iterdir()})
    assert written[0] == written[1]


def test_the_programs_settings_are_left_as_they_were():
    with matplotlib.rc_context({"font.size": 60}):
        assert waystone.load(AWKWARD / "lab.toml")._repr_png_()
        assert matplotlib.rcParams["font.size"] == 60


def test_odd_names_give_valid_svg_and_one_warning(tmp_path):
    rare = "\U00018b00"  # of the Khitan script, which hardly any font has
    text = (AWKWARD / "odd-names.json").read_text().replace("[red]", rare)
    done = cli("solve", "-", "--top", 2, "--picture", tmp_path / "a.svg", stdin=text)
    assert ET.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    assert done.stderr.count("No installed font") == 1
    assert "Glyph" not in done.stderr


def test_a_character_is_taken_from_a_font_that_has_it():
    name = "\N{HIRAGANA LETTER NO}"  # not in DejaVu Sans, but in the STIX fonts that come with matplotlib
    figure = waystone.picture(waystone.load({"game": "labyrinth", "maze": f"EW:{name}", "players": [{}]}))
    (label,) = (text for text in figure.findobj(Text) if text.get_text() == name)
    assert len(label.get_fontfamily()) == 2
