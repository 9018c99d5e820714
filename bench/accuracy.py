#!/usr/bin/python3
"""Measures cuts against their closed forms, and prints the table of docs/accuracy.md: `bench/accuracy.py [DEXCUT]`."""

import json
import math
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

PITCHES = (0.5, 0.1, 0.02)
PROBES = 500
# No ray lies in a plane of symmetry of the cuts.
STOCK = "box:-15.013,-15.007,-8,15,15,0"


@dataclass
class Case:
    name: str
    tool: str
    moves: str
    volume: float
    height: Callable[[float, float], float]


def ball_floor(distance: float) -> float:
    return -math.sqrt(max(9 - distance**2, 0))


def from_slot(x: float, y: float) -> float:
    """The distance from the line between (-8, -6) and (8, 6)."""
    along = min(max(0.8 * x + 0.6 * y, -10), 10)
    return math.hypot(x - 0.8 * along, y - 0.6 * along)


SLOT = "G0 X-8 Y-6 Z5\nG1 Z-3 F100\nX8 Y6"
CASES = (
    Case("Slot, `flat:6`", "flat:6", SLOT, 360 + 27 * math.pi, lambda x, y: -3 if from_slot(x, y) < 3 else 0),
    Case("Groove, `ball:6`", "ball:6", SLOT, 108 * math.pi, lambda x, y: ball_floor(from_slot(x, y))),
    Case("Groove, 90° V-bit", "vbit:8,angle=90", SLOT, 180 + 9 * math.pi, lambda x, y: min(from_slot(x, y) - 3, 0)),
    Case(
        "Circle, `ball:6`",
        "ball:6",
        "G0 X10 Y0 Z5\nG1 Z-3 F100\nG2 I-10",
        90 * math.pi**2,
        lambda x, y: ball_floor(math.hypot(x, y) - 10),
    ),
)


def measure(dexcut: str, case: Case, pitch: float) -> str:
    chance = random.Random(1)
    probes = [f"--probe={chance.uniform(-13, 13)},{chance.uniform(-13, 13)}" for _ in range(PROBES)]
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "cut.nc")
        program.write_text(f"G21 M3\n{case.moves}\n")
        command = [dexcut, "run", str(program), "--stock", STOCK, "--tool", case.tool, f"--pitch={pitch}", "--json"]
        result = json.loads(subprocess.run(command + probes, check=True, capture_output=True).stdout)
    worst = max(abs(probe["spans"][-1][1] - case.height(probe["x"], probe["y"])) for probe in result["probes"])
    return f"{1000 * worst:.2g} µm, {100 * abs(result['removed_volume'] / case.volume - 1):.3f} %"


def main() -> None:
    dexcut = sys.argv[1] if len(sys.argv) > 1 else "build/dexcut"
    print("| Cut, 3 mm deep |", " | ".join(f"Pitch {pitch} mm" for pitch in PITCHES), "|")
    print("|---" * (len(PITCHES) + 1) + "|")
    for case in CASES:
        print(f"| {case.name} |", " | ".join(measure(dexcut, case, pitch) for pitch in PITCHES), "|")


if __name__ == "__main__":
    main()
