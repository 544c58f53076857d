"""Write the files that are made from the code. A test checks that they are up to date."""

from pathlib import Path

from columns import columns_page
from page_types import page_types
from reference import reference

ROOT = Path(__file__).parents[1]
GENERATED = {
    "docs/columns.md": columns_page,
    "docs/reference.md": reference,
    "toolkit/waystone/web/static/replies.js": page_types,
}

if __name__ == "__main__":
    for path, text_of in GENERATED.items():
        (ROOT / path).write_text(text_of(), encoding="utf-8")
