#!/usr/bin/python3
"""Print an SVG bar chart of the ratios in the output of `suite.py compare --json`."""

import argparse
import json
from html import escape
from pathlib import Path
from typing import Any

WIDTH, LEFT, RIGHT, TOP, PITCH = 720, 130, 60, 80, 22
FASTER, SLOWER, MEAN = "#2b7bba", "#d9822b", "#17405f"


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{escape(words)}</text>'


def bar_chart(results: dict[str, Any]) -> str:
    if "geomean_ratio" not in results:
        raise ValueError("it has no ratios: a case failed, or --wavelift was not given")
    bars = sorted(((row["case"], row["ratio"]) for row in results["cases"]), key=lambda bar: bar[1])
    scale = (WIDTH - LEFT - RIGHT) / max(1, bars[-1][1])
    bars.append(("geomean", results["geomean_ratio"]))
    bottom = TOP + len(bars) * PITCH

    settings = [results["target"], "wave64" if results["wave64"] else "wave32", results["engine"]]
    settings += [f"{results['size']} size", f"{results['threads']} thread{'s' * (results['threads'] > 1)}"]
    settings += ["AVX2 only"] if results.get("avx2") else []
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 12}" '
        f'viewBox="0 0 {WIDTH} {bottom + 12}" font-family="sans-serif" font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(16, 26, f"wavelift's kernel time over that of {results['baseline']} (lower is better)", 'font-size="16"'),
        text(16, 46, ", ".join(settings), 'fill="#666"'),
        text(LEFT + scale, TOP - 10, results["baseline"], 'text-anchor="middle" fill="#666"'),
        f'<path d="M{LEFT + scale:.1f} {TOP - 5}V{bottom}" stroke="#999" stroke-dasharray="4 3"/>',
    ]
    for index, (name, ratio) in enumerate(bars):
        y = TOP + index * PITCH
        colour = MEAN if index == len(bars) - 1 else FASTER if ratio <= 1 else SLOWER
        parts += [
            text(LEFT - 8, y + 13, name, 'text-anchor="end"'),
            f'<rect x="{LEFT}" y="{y}" width="{ratio * scale:.1f}" height="{PITCH - 5}" fill="{colour}"/>',
            text(LEFT + ratio * scale + 6, y + 13, f"{ratio:.2f}"),
        ]
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, metavar="FILE.json")
    path = parser.parse_args().results
    try:
        print(bar_chart(json.loads(path.read_text())), end="")
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.exit(2, f"error: cannot chart {path}: {error}\n")


if __name__ == "__main__":
    main()
