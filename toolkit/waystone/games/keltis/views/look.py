"""The colours and icons of Keltis, for the pictures and the browser's board alike. Each colour is also named."""

HUES = {"red": "#c62828", "yellow": "#8f6c00", "pink": "#b8378f", "green": "#1e7a45", "blue": "#1d62b3"}
TINTS = {"red": "#f6c4be", "yellow": "#fbe9a4", "pink": "#fbdcf1", "green": "#cbe8cf", "blue": "#cfe1f6"}
ICONS = {"stone": "\N{GEM STONE}", "clover": "\N{FOUR LEAF CLOVER}"}
