#!/usr/bin/env python3
"""Runs the recorded launches, and prints how far the model is from the card. It needs no card."""
import argparse
import csv
import json
import math
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import Any

HERE = Path(__file__).resolve().parent
SETS = ("held_out", "reference", "course", "textbook", "practice", "probes")
COUNTS = (
    "global_load_transactions",
    "global_store_transactions",
    "shared_load_passes",
    "shared_store_passes",
)
SHORTEST_TIMED = 10_000  # Cycles. Below this, a launch's fixed cost dominates.
PLOTTED = {
    "held_out": "#d1495b",
    "reference": "#00798c",
    "course": "#edae49",
    "textbook": "#66a182",
    "practice": "#8d96a3",
}


@dataclass
class Launch:
    name: str
    model: int
    card: int
    counts_agree: bool

    @property
    def error(self) -> float:
        return self.model / self.card - 1


def run_set(program: str, name: str) -> list[Launch]:
    def run(scene: str, card: dict[str, Any]) -> Launch:
        command = [
            program,
            "run",
            f"{HERE}/{name}/scenes/{scene}.yaml",
            "--preset",
            "h100",
            "--no-check",
            "--json",
        ]
        report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        agree = all(abs(report["counters"][key] - card[key]) <= 0.01 * card[key] for key in COUNTS)
        return Launch(scene, report["cycles"], round(card["busiest_multiprocessor_cycles"]), agree)

    recordings = json.loads((HERE / name / "h100.json").read_text())
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(run, recordings.keys(), recordings.values()))


def pairs_in_order(name: str, launches: list[Launch]) -> str:
    path = HERE / name / "slower_than.csv"
    if not path.exists():
        return ""
    cycles = {launch.name: launch.model for launch in launches}
    ranked = [
        cycles[row["slow"]] > cycles[row["fast"]] for row in csv.DictReader(path.read_text().splitlines())
    ]
    return f"{sum(ranked)} of {len(ranked)}"


def table_row(name: str, launches: list[Launch]) -> str:
    errors = [abs(launch.error) for launch in launches if launch.card >= SHORTEST_TIMED]
    agreeing = sum(launch.counts_agree for launch in launches)
    return (
        f"| `{name}` | {len(errors)} | {mean(errors):.1%} | {median(errors):.1%} | {max(errors):.0%} "
        f"| {pairs_in_order(name, launches)} | {agreeing} of {len(launches)} |"
    )


def plot(results: dict[str, list[Launch]]) -> str:
    """Model against card, both by their logarithms."""
    least, most, left, bottom, side = 5e3, 2e6, 80, 500, 480

    def along(cycles: float) -> float:
        return round(side * math.log(cycles / least) / math.log(most / least), 1)

    def point(card: float, model: float) -> str:
        return f"{left + along(card)},{bottom - along(model)}"

    band = [
        (least, least),
        (least, 1.15 * least),
        (most / 1.15, most),
        (most, most),
        (most, 0.85 * most),
        (least / 0.85, least),
    ]
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 590 560" width="590" font-family="sans-serif" font-size="14">',
        '<rect width="590" height="560" fill="white"/>',
        f'<polygon points="{" ".join(point(*corner) for corner in band)}" fill="#e8ecf1"/>',
        f'<path d="M{point(least, most)} L{point(least, least)} L{point(most, least)} M{point(least, least)} '
        f'L{point(most, most)}" fill="none" stroke="#555"/>',
        f'<text x="{left + side / 2}" y="545" text-anchor="middle">Cycles on the card</text>',
        f'<text transform="translate(20 {bottom - side / 2}) rotate(-90)" text-anchor="middle">Cycles in the model</text>',
        f'<text x="{left + side}" y="{bottom - 15}" text-anchor="end" fill="#555">The band is 15% either way</text>',
    ]
    for cycles, label in ((1e4, "10k"), (3e4, "30k"), (1e5, "100k"), (3e5, "300k"), (1e6, "1M")):
        parts.append(
            f'<text x="{left + along(cycles)}" y="{bottom + 20}" text-anchor="middle">{label}</text>'
        )
        parts.append(
            f'<text x="{left - 8}" y="{bottom - along(cycles) + 5}" text-anchor="end">{label}</text>'
        )
    for row, (name, colour) in reversed(list(enumerate(PLOTTED.items()))):
        parts.append(f'<circle cx="{left + 25}" cy="{35 + 22 * row}" r="5" fill="{colour}"/>')
        parts.append(f'<text x="{left + 38}" y="{40 + 22 * row}">{name}</text>')
        parts += [
            f'<circle transform="translate({point(launch.card, launch.model)})" r="4" fill="{colour}" opacity="0.85">'
            f"<title>{launch.name}: {launch.error:+.0%}</title></circle>"
            for launch in results.get(name, [])
            if SHORTEST_TIMED <= launch.card <= most
        ]
    return "\n".join(parts) + "\n</svg>\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run accuracy", description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"some of {', '.join(SETS)}; all by default")
    parser.add_argument("--each", action="store_true", help="list every launch after the table")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="write model against card as SVG")
    parser.add_argument("--program", default=str(HERE.parents[2] / "build/warpwalk"))
    options = parser.parse_args()
    if unknown := set(options.sets) - set(SETS):
        parser.error(f"there is no set {min(unknown)}; choose from {', '.join(SETS)}")
    print(
        "| Set | Timed launches | Mean error | Median | Worst | Pairs in order | Counts within 1% |\n"
        + "|---" * 7
        + "|"
    )
    results = {}
    for name in options.sets or SETS:
        results[name] = run_set(options.program, name)
        print(table_row(name, results[name]), flush=True)
    if options.each:
        print(f"\n{'Launch':50}{'Model':>10}{'Card':>10}{'Error':>7}")
        for name, launches in results.items():
            for launch in launches:
                remark = "" if launch.counts_agree else "  counts differ"
                print(
                    f"{name + '/' + launch.name:50}{launch.model:10}{launch.card:10}{launch.error:+7.0%}{remark}"
                )
    if options.plot:
        options.plot.write_text(plot(results))


if __name__ == "__main__":
    main()
