"""Draws docs/images/speed.svg from the first table of docs/speed.md, whose last two columns are ratio and target."""

import math
import re
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"
LEFT, DECADE, ROW, WIDTH = 330, 380, 26, 800


def x_of(ratio: float) -> float:
    return round(LEFT + DECADE * math.log10(ratio), 1)


def first_number(cell: str) -> float:
    return float(re.findall(r"[\d.]+", cell)[0])


def main() -> None:
    table = next(part for part in (DOCS / "speed.md").read_text().split("\n\n") if part.startswith("|"))
    rows = [[cell.strip(" `") for cell in line.strip("|").split("|")] for line in table.splitlines()[2:]]
    bottom = ROW * len(rows) + 12
    shapes = [f'<rect width="{WIDTH}" height="{bottom + 46}" fill="#fff"/>']
    for mark in (1, 2, 3, 5, 10):
        shapes.append(f'<path d="M{x_of(mark)} 8V{bottom}" stroke="#ddd"/>')
        shapes.append(f'<text x="{x_of(mark)}" y="{bottom + 16}" text-anchor="middle">{mark}</text>')
    for number, (job, peer, *_, ratio, target) in enumerate(rows):
        y, end, wanted = 12 + ROW * number, x_of(first_number(ratio)), x_of(first_number(target))
        color = "#2a7ab0" if end >= wanted else "#d98324"
        shapes.append(f'<text x="{LEFT - 10}" y="{y + 14}" text-anchor="end">{escape(f"{job}, against {peer}")}</text>')
        shapes.append(f'<rect x="{LEFT}" y="{y}" width="{end - LEFT:.1f}" height="18" fill="{color}"/>')
        shapes.append(f'<path d="M{max(wanted, LEFT)} {y - 3}v24" stroke="#222" stroke-width="2"/>')
        shapes.append(f'<text x="{max(end, wanted) + 6}" y="{y + 14}">{first_number(ratio):g}</text>')
    shapes.append(
        f'<text x="{LEFT}" y="{bottom + 38}">Times as fast, on one core. The black mark is the target.</text>'
    )
    start = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 46}"'
    text = "\n".join([f'{start} font-family="sans-serif" font-size="13" fill="#222">', *shapes, "</svg>\n"])
    (DOCS / "images/speed.svg").write_text(text)


if __name__ == "__main__":
    main()
