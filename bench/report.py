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
ORDER = ["statechart", "msm", "switch", "controller", "crowd_tick", "crowd_lists", "crowd_masks", "read_inputs"]
AGENTS = 1024
CHARACTERS = {"demo_hero": "The demo's hero", "beetle": "The demo's beetle", "hero": "The benchmark's hero"}
CONTENDERS = {
    "switch": "Switch",
    "controller": "Controller",
    "crowd_tick_callbacks": "Crowd, callbacks",
    "crowd_tick_masks": "Crowd, masks",
}
FEATURES = {
    "none": "None",
    "buffer": "A buffer on `jump`",
    "window": "A `within` in a reaction",
    "group": "A group of two reactions",
    "do": "A `do` on `Alive`",
    "layer": "A second layer",
    "history": "History",
    "message": "A message for each hit",
    "arithmetic": "Stamina that grows back and is spent",
    "every": "A transition that stays, on `every`",
    "lock": "A locked state",
    "weights": "Weighted targets",
    "defer": "The same message, deferred",
    "facts_65": "65 bools and comparisons",
    "coroutine": "An idle coroutine",
    "observer": "An empty observer",
    "recorder": "A recorder",
}
SCENARIOS = {
    "crowd/threads/1/real_time": "`crowd_masks` on oneTBB, one thread",
    "crowd/threads/2/real_time": "The same on two threads",
    "crowd/mostly_idle": "One agent in a hundred gets input, by handle",
    "crowd/states_200/10": "200 states, 10 of them occupied in each block",
    "crowd/states_200/200": "200 states, all occupied in each block",
}
ROLLBACK_SUBJECTS = {
    "demo_hero/1024": "A controller of the demo's hero",
    "beetle/1024": "A controller of the beetle",
    "crowd/1024": "A crowd of 1,024",
    "crowd_with_data/1024": "The same with per-agent data",
    "crowd/102400": "A crowd of 102,400",
    "crowd_with_data/102400": "The same with per-agent data",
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


def against_switch(times: Times, character: str, contender: str, agents: int) -> str:
    """The time, and in brackets how many times as fast as the switch that is."""
    time = times[f"{character}/{contender}/{agents}"]
    if contender == "switch":
        return figure(time)
    return f"{figure(time)} ({figure(times[f'{character}/switch/{agents}'] / time)}×)"


def character_table(times: Times) -> str:
    rows = [[text] + [against_switch(times, name, c, AGENTS) for c in CONTENDERS] for name, text in CHARACTERS.items()]
    return table([["Character", *CONTENDERS.values()], *rows])


def hero_table(times: Times) -> str:
    sizes = sorted({int(name.split("/")[2]) for name in times if name.startswith("hero/")})

    def cell(contender: str, agents: int) -> str:
        return against_switch(times, "hero", contender, agents) if f"hero/{contender}/{agents}" in times else ""

    head = ["Contender"] + [f"{size:,} agent{'s' if size > 1 else ''}" for size in sizes]
    return table([head] + [[f"`{name}`"] + [cell(name, size) for size in sizes] for name in contenders(times)])


def feature_table(times: Times) -> str:
    """Each time, and how many times as long as `none` that is. A crowd cannot run every feature."""

    def cells(feature: str, runner: str) -> list[str]:
        time = times[f"feature/{feature}/{runner}/{AGENTS}"]
        return [figure(time), figure(time / times[f"feature/none/{runner}/{AGENTS}"])]

    def row(feature: str, text: str) -> list[str]:
        crowd = cells(feature, "crowd") if f"feature/{feature}/crowd/{AGENTS}" in times else ["", ""]
        return [f"{text} (`{feature}`)", *cells(feature, "controller"), *crowd]

    head = ["Feature", "Controller, ns", "Ratio to `none`", "Crowd, ns", "Ratio to `none`"]
    return table([head] + [row(feature, text) for feature, text in FEATURES.items()])


def locomotion_table(times: Times) -> str:
    def cell(contender: str, agents: int) -> str:
        time, by_hand = (times[f"locomotion/{name}/{agents}"] for name in (contender, "hand"))
        return figure(time) if contender == "hand" else f"{figure(time)} ({figure(by_hand / time)}×)"

    rows = [[f"{agents:,}"] + [cell(name, agents) for name in ("hand", "controller", "crowd")] for agents in (AGENTS, 102400)]
    return table([["Agents", "Hand-written player", "Controller", "Crowd"], *rows])


def scenario_table(times: Times) -> str:
    return table([["Case", "ns"]] + [[f"{text} (`{name}`)", figure(times[name])] for name, text in SCENARIOS.items()])


def rollback_table(times: Times) -> str:
    """A column for each method that the run has."""
    methods = sorted({name.split("/")[1] for name in times if name.startswith("rollback/")} | {"snapshot"})
    rows = [
        [text] + [figure(times[f"rollback/{method}/{name}"]) for method in methods]
        for name, text in ROLLBACK_SUBJECTS.items()
    ]
    return table([["Nanoseconds an agent", *(f"`{method}`" for method in methods)], *rows])


def chart(times: Times) -> str:
    """Bars of speed against the switch, for the demo's hero."""
    switch = times[f"demo_hero/switch/{AGENTS}"]
    bars = [(name, times[f"demo_hero/{name}/{AGENTS}"]) for name in CONTENDERS]
    scale = 390 * min(time for _, time in bars) / switch
    height = 56 + 30 * len(bars)
    title = f"Speed against a hand-written switch: {AGENTS:,} of the demo's hero, one thread"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 {height}" font-family="sans-serif" font-size="14">',
        f'<rect width="700" height="{height}" fill="#fff"/>',
        f'<text x="16" y="26" font-weight="bold">{title}</text>',
    ]
    for row, (name, time) in enumerate(bars):
        top, width = 44 + 30 * row, scale * switch / time
        colour = "#a0aec0" if name == "switch" else "#2b6cb0"
        lines += [
            f'<text x="142" y="{top + 16}" text-anchor="end">{escape(CONTENDERS[name])}</text>',
            f'<rect x="150" y="{top}" width="{width:.1f}" height="22" fill="{colour}"/>',
            f'<text x="{158 + width:.1f}" y="{top + 16}">{figure(switch / time)}× ({figure(time)} ns)</text>',
        ]
    return "\n".join([*lines, "</svg>\n"])


TABLES = {
    "characters": character_table,
    "hero": hero_table,
    "features": feature_table,
    "locomotion": locomotion_table,
    "scenarios": scenario_table,
    "rollback": rollback_table,
}


def fill(page: str, marker: str, text: str) -> str:
    """Replaces what stands between `<!-- marker -->` and the next `<!-- end -->`."""
    filled, count = re.subn(rf"(<!-- {marker} -->\n).*?(<!-- end -->)", lambda m: m[1] + text + m[2], page, flags=re.S)
    if count != 1:
        sys.exit(f"docs/performance.md must have one <!-- {marker} --> ... <!-- end -->")
    return filled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("results", type=Path, help="the JSON that --benchmark_out wrote")
    results = parser.parse_args().results
    try:
        times = read_times(results)
    except (OSError, ValueError, KeyError) as error:
        sys.exit(f"cannot read the benchmark's JSON: {error}")
    try:
        tables = {marker: make(times) for marker, make in TABLES.items()}
    except KeyError as error:
        sys.exit(f"{results}: the run lacks the benchmark {error}")
    page = DOCS / "performance.md"
    text = page.read_text(encoding="utf-8")
    for marker, rows in tables.items():
        text = fill(text, marker, rows)
    page.write_text(text, encoding="utf-8")
    (DOCS / "images" / "performance.svg").write_text(chart(times), encoding="utf-8")


if __name__ == "__main__":
    main()
