#!/usr/bin/env python3
"""Rewrites the tables and the chart of docs/performance.md from one run of flinch_bench.

    build/bin/flinch_bench --benchmark_repetitions=5 --benchmark_out=build/bench.json
    bench/report.py build/bench.json
"""

import argparse
import json
import re
import statistics
import sys
from collections import defaultdict
from pathlib import Path
from xml.sax.saxutils import escape

DOCS = Path(__file__).resolve().parent.parent / "docs"
ORDER = ["statechart", "msm", "switch", "controller", "crowd_lists", "crowd_masks", "read_inputs"]
CHART_AGENTS = 102400
SCENARIOS = {
    "crowd/threads/1/real_time": "`crowd_masks` on oneTBB, one thread",
    "crowd/threads/2/real_time": "The same on two threads",
    "crowd/mostly_idle": "One agent in a hundred gets input, by handle",
    "crowd/states_200/10": "200 states, 10 of them occupied in each block",
    "crowd/states_200/200": "200 states, all occupied in each block",
    "crowd/callbacks": "The hero with a C++ function called for every reaction",
    "crowd/rollback": "Taking a snapshot and restoring it, per agent",
}

# Nanoseconds an agent-tick, by benchmark.
Times = dict[str, float]


def read_times(path: Path) -> Times:
    """The median of each benchmark's repetitions."""
    samples: dict[str, list[float]] = defaultdict(list)
    for run in json.loads(path.read_text(encoding="utf-8"))["benchmarks"]:
        if run.get("error_occurred"):
            sys.exit(f"{path}: {run['name']} failed: {run['error_message']}")
        if run["run_type"] == "iteration" and "ns_per_agent_tick" in run:
            samples[run["run_name"]].append(run["ns_per_agent_tick"])
    if f"hero/switch/{CHART_AGENTS}" not in samples:
        sys.exit(f"{path}: the run lacks hero/switch/{CHART_AGENTS}, which every ratio needs")
    return {name: statistics.median(values) for name, values in samples.items()}


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def contenders(times: Times) -> list[str]:
    """In `ORDER`, each followed by its variants."""
    names = {name.split("/")[1] for name in times if name.startswith("hero/")}
    return sorted(names, key=lambda n: (next((i for i, o in enumerate(ORDER) if n.startswith(o)), len(ORDER)), n))


def table(rows: list[list[str]]) -> str:
    rule = ["---"] + ["---:"] * (len(rows[0]) - 1)
    return "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], rule, *rows[1:]])


def hero_table(times: Times) -> str:
    sizes = sorted({int(name.split("/")[2]) for name in times if name.startswith("hero/")})

    def cell(contender: str, agents: int) -> str:
        time, switch = times.get(f"hero/{contender}/{agents}"), times.get(f"hero/switch/{agents}")
        if time is None:
            return ""
        return figure(time) if switch is None or contender == "switch" else f"{figure(time)} ({figure(switch / time)}×)"

    head = ["Contender"] + [f"{size:,} agent{'s' if size > 1 else ''}" for size in sizes]
    return table([head] + [[f"`{name}`"] + [cell(name, size) for size in sizes] for name in contenders(times)])


def scenario_table(times: Times) -> str:
    rows = [[f"{text} (`{name}`)", figure(times[name])] for name, text in SCENARIOS.items() if name in times]
    return table([["Case", "ns"], *rows])


def chart(times: Times) -> str:
    """Bars of speed against the switch, for the contenders that do the whole job."""
    switch = times[f"hero/switch/{CHART_AGENTS}"]
    bars = [(n, times[key]) for n in ORDER[:-1] if (key := f"hero/{n}/{CHART_AGENTS}") in times]
    scale = 420 * min(time for _, time in bars) / switch
    height = 56 + 30 * len(bars)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 {height}" font-family="sans-serif" font-size="14">',
        f'<rect width="700" height="{height}" fill="#fff"/>',
        f'<text x="16" y="26" font-weight="bold">Speed against a hand-written switch: {CHART_AGENTS:,} heroes, one thread</text>',
    ]
    for row, (name, time) in enumerate(bars):
        top, width = 44 + 30 * row, scale * switch / time
        colour = "#2b6cb0" if name.startswith(("crowd", "controller")) else "#a0aec0"
        lines += [
            f'<text x="112" y="{top + 16}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="120" y="{top}" width="{width:.1f}" height="22" fill="{colour}"/>',
            f'<text x="{128 + width:.1f}" y="{top + 16}">{figure(switch / time)}× ({figure(time)} ns)</text>',
        ]
    return "\n".join([*lines, "</svg>\n"])


def fill(page: str, marker: str, text: str) -> str:
    """Replaces what stands between `<!-- marker -->` and the next `<!-- end -->`."""
    filled, count = re.subn(rf"(<!-- {marker} -->\n).*?(<!-- end -->)", lambda m: m[1] + text + m[2], page, flags=re.S)
    if count != 1:
        sys.exit(f"docs/performance.md must have one <!-- {marker} --> ... <!-- end -->")
    return filled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("results", type=Path, help="the JSON that --benchmark_out wrote")
    try:
        times = read_times(parser.parse_args().results)
    except (OSError, ValueError, KeyError) as error:
        sys.exit(f"cannot read the benchmark's JSON: {error}")
    page = DOCS / "performance.md"
    text = fill(fill(page.read_text(encoding="utf-8"), "hero", hero_table(times)), "scenarios", scenario_table(times))
    page.write_text(text, encoding="utf-8")
    (DOCS / "images" / "performance.svg").write_text(chart(times), encoding="utf-8")


if __name__ == "__main__":
    main()
