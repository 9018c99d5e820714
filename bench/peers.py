#!/usr/bin/python3
"""Times dexcut's CPU back end beside other programs that do the same work, and checks that they did.

Exit status: 0 done; 1 a peer's result differs from ours; 2 something could not be run.
"""

import argparse
import importlib
import json
import math
import os
import re
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
FREECAD_MODULES = "/usr/lib/freecad-python3/lib"
BLOCK = "box:0,0,-50,100,100,0"
PITCH = 100 / 2048

Point = tuple[float, float, float]
Face = tuple[int, int, int]


class PeerError(Exception):
    """Its message is whole and ready to show."""


@dataclass
class Agreement:
    """A quantity that must be the same for both, to within a fraction of it."""

    name: str
    ours: float
    theirs: float
    tolerance: float

    def holds(self) -> bool:
        return self.ours > 0 and abs(self.theirs - self.ours) <= self.tolerance * self.ours


@dataclass
class Round:
    ours_ms: float
    theirs_ms: float
    agreements: list[Agreement]


@dataclass
class Bench:
    dexcut: Path
    folder: Path

    def run(self, *command: object) -> str:
        # rs274 keeps a file in HOME.
        environment = {**os.environ, "HOME": str(self.folder), "XDG_CONFIG_HOME": str(self.folder)}
        words = [str(word) for word in command]
        done = subprocess.run(
            words, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
        )
        if done.returncode != 0:
            raise PeerError(f"{' '.join(words)} failed with status {done.returncode}:\n{done.stderr[-2000:]}")
        return done.stdout

    def ours(self, *arguments: object) -> dict[str, Any]:
        return dict(json.loads(self.run(self.dexcut, *arguments, "--backend", "cpu", "--json")))

    def workload(self, name: str) -> dict[str, Any]:
        return dict(self.ours("bench", name)[name])


def install(*packages: str) -> None:
    script = 'source "$1/scripts/setup.sh"; shift; install_packages "$@"'
    if subprocess.run(["bash", "-c", script, "bash", str(ROOT), *packages], check=False).returncode != 0:
        raise PeerError(f"{' and '.join(packages)} could not be installed")


# The inputs, as bench/inputs.cpp makes them. The agreements would show a difference.


def ring(n: int, scale: float) -> tuple[list[Point], list[Face]]:
    around = n // 5
    vertices: list[Point] = []
    faces: list[Face] = []
    for i in range(n):
        u = math.tau * i / n
        r = 2.5 + 0.5 * math.cos(5 * u)
        for j in range(around):
            v = math.tau * j / around
            q = 7 + r * math.cos(v)
            y, z = q * math.sin(u), r * math.sin(v)
            vertices.append((scale * q * math.cos(u), scale * (0.8 * y - 0.6 * z), scale * (0.6 * y + 0.8 * z)))
            row, next_row, next_j = i * around, (i + 1) % n * around, (j + 1) % around
            faces += [(row + j, next_row + j, next_row + next_j), (row + j, next_row + next_j, row + next_j)]
    return vertices, faces


def relief(rows: int, columns: int) -> list[Point]:
    points: list[Point] = []
    for row in range(rows):
        for column in range(columns):
            x = 100 * (column if row % 2 == 0 else columns - 1 - column) / (columns - 1)
            y = 100 * row / (rows - 1)
            points.append((x, y, -7 + 5 * math.sin(0.2 * x) * math.cos(0.15 * y)))
    return points


def write_ply(path: Path, vertices: list[Point], faces: list[Face]) -> Path:
    header = (
        f"ply\nformat binary_little_endian 1.0\nelement vertex {len(vertices)}\n"
        "property float x\nproperty float y\nproperty float z\n"
        f"element face {len(faces)}\nproperty list uchar int vertex_indices\nend_header\n"
    )
    with path.open("wb") as file:
        file.write(header.encode())
        file.writelines(struct.pack("<3f", *vertex) for vertex in vertices)
        file.writelines(struct.pack("<B3i", 3, *face) for face in faces)
    return path


def embree(bench: Bench) -> Path:
    program = bench.folder / "embree_peer"
    if not program.exists():
        install("g++", "libembree-dev", "libtbb-dev")
        source = ROOT / "bench/embree_peer.cpp"
        bench.run("g++", "-std=c++20", "-O3", "-march=native", source, "-o", program, "-lembree3", "-ltbb")
    return program


def drag(bench: Bench) -> Callable[[], Round]:
    program = embree(bench)
    vertices, faces = ring(500, 1)
    mesh = write_ply(bench.folder / "tool.ply", vertices, faces)
    # A drag sweeps and Embree does not, so its work is held against the still tool.
    crossings = shadow_area(vertices, faces) / PITCH**2
    still = bench.ours("run", "--stock", mesh, "--pitch", PITCH)

    def one_round() -> Round:
        ours = bench.workload("drag")
        theirs = json.loads(bench.run(program, mesh, PITCH, 100, 0, 0.4, 0.3, 0.1))
        return Round(
            ours["ms"],
            theirs["ms"],
            [
                Agreement("crossings", crossings, theirs["crossings"], 0.002),
                Agreement("volume", still["volume"], theirs["volume"], 0.002),
            ],
        )

    return one_round


def shadow_area(vertices: list[Point], faces: list[Face]) -> float:
    """Of all triangles, along all three axes. Three fields cross a mesh once for each cell's worth of it."""
    area = 0.0
    for face in faces:
        a, b, c = (vertices[index] for index in face)
        for u, v in ((0, 1), (1, 2), (2, 0)):
            area += abs((b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u])) / 2
    return area


def voxelize(bench: Bench) -> Callable[[], Round]:
    program = embree(bench)
    mesh = write_ply(bench.folder / "stock.ply", *ring(1600, 5))

    def one_round() -> Round:
        ours = bench.workload("voxelize")
        theirs = json.loads(bench.run(program, mesh, PITCH, 5, 1, 0, 0, 0))
        return Round(
            ours["ms"],
            theirs["ms"],
            [
                Agreement("crossings", ours["traffic"]["ends"], theirs["crossings"], 0.002),
                Agreement("volume", ours["volume"], theirs["volume"], 0.002),
            ],
        )

    return one_round


def cut_in_freecad(points: list[Point]) -> tuple[float, float]:
    """Returns the milliseconds of cutting, from commands that are already made, and the volume removed."""
    sys.path.append(FREECAD_MODULES)
    try:
        app, part, path, _, simulator = (
            importlib.import_module(name) for name in ("FreeCAD", "Part", "Path", "Mesh", "PathSimulator")
        )
    except ImportError as error:
        raise PeerError(f"FreeCAD cannot be loaded by {sys.executable}; use the system's Python: {error}") from error
    vector = app.Vector
    simulation = simulator.PathSim()
    simulation.BeginSimulation(part.makeBox(100, 100, 50, vector(0, 0, -50)), 0.1)
    ball = part.makeSphere(5, vector(0, 0, 5)).fuse(part.makeCylinder(5, 30, vector(0, 0, 5)))
    simulation.SetToolShape(ball.removeSplitter(), 0.05)
    commands = [path.Command("G1", {"X": x, "Y": y, "Z": z}) for x, y, z in points]
    place = app.Placement(vector(*points[0]), app.Rotation())
    start = time.perf_counter()
    for command in commands:
        place = simulation.ApplyCommand(place, command)
    ms = 1000 * (time.perf_counter() - start)

    # The second mesh holds the faces that were cut: the level tops of the height map, and the walls between them.
    vertices, faces = simulation.GetResultMesh()[1].Topology
    removed = 0.0
    for i, j, k in faces:
        a, b, c = vertices[i], vertices[j], vertices[k]
        removed -= a.z * abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2
    return ms, removed


def zigzag(bench: Bench) -> Callable[[], Round]:
    install("freecad-python3")
    points = relief(200, 500)

    def one_round() -> Round:
        ours = bench.workload("zigzag")
        # Apart, since FreeCAD prints, and keeps its threads and its settings.
        with ProcessPoolExecutor(1, initializer=partial(seclude, bench.folder)) as process:
            ms, removed = process.submit(cut_in_freecad, points).result()
        return Round(ours["ms"], ms, [Agreement("volume", ours["volume"], removed, 0.02)])

    return one_round


def seclude(folder: Path) -> None:
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        os.environ[name] = str(folder)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def reading(bench: Bench) -> Callable[[], Round]:
    rs274 = os.environ.get("DEXCUT_RS274") or shutil.which("rs274")
    if not rs274:
        raise PeerError("LinuxCNC's rs274 is not on PATH, and DEXCUT_RS274 is not set")
    program, empty, tools, canon = (bench.folder / name for name in ("zigzag.ngc", "empty.ngc", "tools", "canon"))
    feeds = "".join(f"G1 X{x:.4f} Y{y:.4f} Z{z:.4f}\n" for x, y, z in relief(200, 500))
    program.write_text(f"G21 G90 F1000\n{feeds}M2\n")
    empty.write_text("G21 G90 F1000\nM2\n")
    tools.write_text("T1 P1 D0.3937\n")
    moves = [json.loads(line)["to"] for line in bench.run(bench.dexcut, "moves", program).splitlines()]

    def interpret(file: Path) -> float:
        variables = bench.folder / "variables"
        variables.write_text("")
        start = time.perf_counter()
        bench.run(rs274, "-t", tools, "-v", variables, "-g", file, canon)
        return 1000 * (time.perf_counter() - start)

    def one_round() -> Round:
        ours = bench.ours("run", program, "--stock", BLOCK, "--tool", "ball:10", "--grid", 64)
        start_up_ms = interpret(empty)
        theirs_ms = interpret(program) - start_up_ms
        ends = re.findall(r"STRAIGHT_FEED\(([^,]+),([^,]+),([^,]+),", canon.read_text())
        same = sum(math.dist(to, [float(word) for word in end]) < 1e-4 for to, end in zip(moves, ends, strict=False))
        return Round(
            ours["timings_ms"]["read"],
            theirs_ms,
            [Agreement("moves", ours["moves"], len(ends), 0), Agreement("equal ends", len(moves), same, 0)],
        )

    return one_round


@dataclass
class Contest:
    peer: str
    target: float
    """How many times faster dexcut is meant to be."""
    prepare: Callable[[Bench], Callable[[], Round]]


CONTESTS = {
    "drag": Contest("Embree", 3.5, drag),
    "voxelize": Contest("Embree", 5, voxelize),
    "zigzag": Contest("FreeCAD", 10, zigzag),
    "reading": Contest("rs274", 25, reading),
}


def report(name: str, rounds: list[Round]) -> bool:
    """Prints a row, and returns whether the work was the same in every round."""
    contest = CONTESTS[name]
    ratios = [each.theirs_ms / each.ours_ms for each in rounds]
    ratio = statistics.median(ratios)
    print(
        f"{name:<10}{contest.peer:<9}{statistics.median(each.ours_ms for each in rounds):>10.1f}"
        f"{statistics.median(each.theirs_ms for each in rounds):>11.1f}{ratio:>8.2f}{min(ratios):>8.2f}"
        f"{max(ratios):>8.2f}{contest.target:>8}  {'met' if ratio >= contest.target else 'missed'}"
    )
    broken = [agreement for each in rounds for agreement in each.agreements if not agreement.holds()]
    for agreement in broken or rounds[-1].agreements:
        verdict = "agree" if agreement.holds() else "DIFFER"
        print(f"{'':<10}{agreement.name} {verdict}: {agreement.ours:,.0f} and {agreement.theirs:,.0f}", flush=True)
    return not broken


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(CONTESTS)}; by default all")
    parser.add_argument("--dexcut", type=Path, default=ROOT / "build/dexcut", help="by default build/dexcut")
    parser.add_argument("--rounds", type=int, default=3, help="of ours and then theirs; by default 3")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in CONTESTS]:
        parser.error(f"'{unknown[0]}' is not one of {', '.join(CONTESTS)}")
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    if not options.dexcut.is_file():
        parser.error(f"{options.dexcut} does not exist; scripts/run builds it")

    print(
        f"{'workload':<10}{'peer':<9}{'ours ms':>10}{'theirs ms':>11}{'ratio':>8}{'least':>8}{'most':>8}{'target':>8}"
    )
    status = 0
    with tempfile.TemporaryDirectory(prefix="dexcut-peers-") as folder:
        bench = Bench(options.dexcut.resolve(), Path(folder))
        for name in options.names or CONTESTS:
            try:
                one_round = CONTESTS[name].prepare(bench)
                status = max(status, 0 if report(name, [one_round() for _ in range(options.rounds)]) else 1)
            except (PeerError, OSError) as error:
                print(f"{name}: {error}", file=sys.stderr)
                status = 2
    return status


if __name__ == "__main__":
    sys.exit(main())
