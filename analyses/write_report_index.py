"""Write the index of the shipped reports: each one's question, and the first sentences of its answer."""

import json
import re
from pathlib import Path

from waystone.support.charts.page import render

REPORTS = Path(__file__).parents[1] / "reports"
LEAST_LETTERS = 60  # a shorter first sentence is no answer by itself
ORDER = (
    "keltis-guide labyrinth-guide keltis-openings keltis-hands first-player fair-seats house-rules luck-and-skill "
    "scores decks stand-ins calibration"
)


def entry(name: str) -> dict[str, str]:
    record = json.loads((REPORTS / name / "findings.json").read_text("utf-8"))
    answer = ""
    for sentence in re.split(r"(?<=\.)\s+(?=[A-Z|])", record["findings"][0]["text"]):
        if len(answer) < LEAST_LETTERS:
            answer += f" {sentence}"
    return {"name": name, "question": record["title"], "answer": answer.strip()}


def pages() -> dict[str, str]:
    entries = list(map(entry, ORDER.split()))
    return {
        name: render(f"index{Path(name).suffix}", title="Reports", entries=entries)
        for name in ("index.html", "README.md")
    }


if __name__ == "__main__":
    for name, text in pages().items():
        (REPORTS / name).write_text(text, "utf-8")
