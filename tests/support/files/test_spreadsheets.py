import codecs
import csv

import pytest

import waystone
from helpers import cli


def cells(path, separator):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines(), delimiter=separator))


@pytest.mark.parametrize(("style", "separator", "half"), [("excel", ",", "0.5"), ("excel-nl", ";", "0,5")])
def test_every_csv_file_follows_the_style(style, separator, half, tmp_path):
    options = ["--per-game", tmp_path / "games.csv", "--report", tmp_path, "--csv-style", style]
    cli("simulate", "labyrinth", "--games", 120, "--paired", "--seed", 1, *options)
    assert all(path.read_bytes().count(codecs.BOM_UTF8) == 1 for path in tmp_path.glob("*.csv"))
    name, share = cells(tmp_path / "wins-by-seat.csv", separator)[1][:2]
    assert (name, share[:2]) == ("seat 1", half[:2])
    header, *games = cells(tmp_path / "games.csv", separator)
    assert half in {row[header.index("win_1")] for row in games}


def test_the_default_stays_and_excel_gets_no_dates(tmp_path):
    for style, split in ("plain", "4-2-2"), ("Excel", "'4-2-2"):
        waystone.write_report(waystone.stats("keltis"), tmp_path, csv_style=style)
        assert split in [row[0] for row in cells(tmp_path / "colour_split.csv", ",")]
        assert (tmp_path / "colour_split.csv").read_bytes().startswith(codecs.BOM_UTF8) == (style != "plain")
    with pytest.raises(waystone.InputError, match=r"^csv_style: 'exel' is not known. Did you mean excel"):
        waystone.simulate("keltis", csv_style="exel")


def test_a_batch_goes_on_in_the_style_of_its_file(tmp_path):
    jobs = [{"command": f"simulate keltis --games {games}"} for games in (3, 7)]
    waystone.batch(jobs[:1], tmp_path / "out.csv", workers=1, csv_style="excel-de")
    assert waystone.batch(jobs, tmp_path / "out.csv", workers=1).skipped == 1
    header, *rows = cells(tmp_path / "out.csv", ";")
    assert ["," in row[header.index("seconds")] for row in rows] == [True, True]
