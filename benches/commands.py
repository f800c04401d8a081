#!/usr/bin/env python3
"""Times whole cronx commands beside systemd-analyze, cronsim and ripgrep, and prints two tables.

Needs hyperfine, systemd-analyze, ripgrep, git, GNU time, and cronsim from PyPI.
Usage: python3 benches/commands.py target/release/cronx
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timezone
from itertools import islice
from pathlib import Path

from cronsim import CronSim


def field(rng: random.Random, low: int, high: int, star_share: float) -> str:
    if rng.random() < star_share:
        return "*"
    first = rng.randint(low, high - 1)
    last = rng.randint(first + 1, high)
    return rng.choice([f"{first}", f"{first}", f"{first}-{last}", f"{first},{last}", f"*/{rng.randint(2, 7)}"])


def expressions(count: int) -> list[str]:
    """Different expressions, about two in five of which draw a warning."""
    rng = random.Random(2027)
    limits = [(0, 59, 0.1), (0, 23, 0.3), (1, 28, 0.6), (1, 12, 0.7), (0, 6, 0.6)]
    found: dict[str, None] = {}
    while len(found) < count:
        found[" ".join(field(rng, *limit) for limit in limits)] = None
    return list(found)


def write_inputs(folder: Path, lines: list[str]) -> None:
    (folder / "expressions").write_text("".join(f"{line}\n" for line in lines[:100_000]))
    (folder / "10000.txt").write_text("".join(f"{line}\n" for line in lines[:10_000]))
    for size in (1_000, 10_000, 100_000, 1_000_000):
        jobs = (f"{line} /opt/bin/job --id {number}\n" for number, line in enumerate(lines[:size]))
        (folder / f"{size}.cron").write_text("".join(jobs))
    (folder / "namesakes").mkdir()
    for second in range(0, 80_000, 8):
        (folder / "namesakes" / f"job.daily.{second // 3_600:02}{second // 60 % 60:02}{second % 60:02}.cron.js").touch()
    filler = "name: value\n" * 250
    endings = ["rs", "py", "js", "md", "go", "txt", "java", "json", "yaml", "tf"]
    for number in range(50_000):
        path = folder / "tree" / str(number % 50) / str(number % 1_000) / f"{number}.{endings[number // 1_000 % 10]}"
        path.parent.mkdir(parents=True, exist_ok=True)
        cron_job = f"kind: CronJob\nspec:\n  schedule: '{lines[number]}'\n"
        path.write_text(cron_job if path.suffix == ".yaml" and number % 50 == 0 else filler)


def write_histories(folder: Path, lines: list[str]) -> None:
    """A crontab in which one job in ten has changed since the last commit, and the tree, unchanged."""
    crontab = folder / "changed" / "crontab"
    crontab.parent.mkdir()
    crontab.write_text((folder / "10000.cron").read_text())
    for repository in (crontab.parent, folder / "tree"):
        for command in ("init -q", "add -A", "-c user.name=bench -c user.email=bench@example.invalid commit -qm first"):
            subprocess.run(["git", *command.split()], cwd=repository, check=True)
    schedules = (lines[number + 10_000 * (number % 10 == 0)] for number in range(10_000))
    crontab.write_text("".join(f"{line} /opt/bin/job --id {number}\n" for number, line in enumerate(schedules)))


def medians(folder: Path, commands: list[str], shell: bool = False) -> list[float]:
    """The median seconds of each command, from one run of hyperfine."""
    flags = ["--warmup=2", "--min-runs=5", "--max-runs=300", "--ignore-failure", "--output=pipe", "--export-json=times.json"]
    subprocess.run(["hyperfine", *flags, *([] if shell else ["-N"]), *commands], cwd=folder, check=True, capture_output=True)
    return [result["median"] for result in json.loads((folder / "times.json").read_text())["results"]]


def cronsim_seconds_each(lines: list[str]) -> float:
    """The best of five rounds of parsing, describing and listing five runs."""
    now = datetime.now(timezone.utc)
    rounds = []
    for _ in range(5):
        began = time.perf_counter()
        for line in lines:
            schedule = CronSim(line, now)
            schedule.explain()
            list(islice(schedule, 5))
        rounds.append((time.perf_counter() - began) / len(lines))
    return min(rounds)


def peak_megabytes(folder: Path, command: str) -> float:
    done = subprocess.run(f"env time -f %M {command} > /dev/null", shell=True, cwd=folder, capture_output=True, text=True)
    return int(done.stderr.split()[-1]) / 1_024


def targets(cronx: str, folder: Path, lines: list[str]) -> None:
    def row(task: str, own: float, peer: str, other: float, target: float) -> None:
        verdict = "met" if other / own >= target else "missed"
        print(f"| {task} | {own * 1e3:,.1f} | {peer} {other * 1e3:,.1f} | {other / own:.1f}x | {target:g}x {verdict} |")

    print("| Task | cronx, ms | Peer, ms | Ratio | Target |\n|---|--:|--:|--:|---|")
    own, other = medians(folder, [f"{cronx} explain '*/5 * * * *' --tz Europe/London", "systemd-analyze calendar '*:0/5'"])
    row("one `explain`", own, "systemd-analyze", other, 2)
    each = cronsim_seconds_each(lines[:3_000])
    piped = f"{cronx} explain --format json --tz UTC < expressions"
    row("100,000 piped expressions to JSON", medians(folder, [piped], shell=True)[0], "cronsim", each * 100_000, 20)
    sizes = [10_000, 100_000, 1_000_000]
    for size, own in zip(sizes, medians(folder, [f"{cronx} check {size}.cron" for size in sizes])):
        row(f"`check`, {size:,} lines", own, "cronsim", each * size, 40)
    own, other = medians(folder, [f"{cronx} check tree", "rg -ci cron|schedul tree"])
    row("`check`, 50,000 files", own, "rg", other, 2)
    print(f"\nPeak memory: {peak_megabytes(folder, piped):.0f} MB piped", end="")
    for command in ("check", "check --format json", "agenda"):
        print(f", {peak_megabytes(folder, f'{cronx} {command} 1000000.cron'):.0f} MB for `{command}`", end="")
    print(".\n")


def other_commands(cronx: str, folder: Path) -> None:
    dense = "'* * * * * *' --tz America/New_York"
    arguments = [
        f"explain {dense} --calendar",
        f"explain {dense} --duration 1h",
        f"why {dense} 2027-11-07T01:30",
        f"diff {dense} '* * * * * ?'",
        f"convert {dense} --to quartz",
        "convert '*/15 9-17 1,15 * *' --tz Asia/Kolkata --to-tz America/New_York --to spring",
        "convert '*/5 9-17 * * *' --to cronhoster",
        f"next {dense} -n 1000000",
        *(f"check 100000.cron --tz Europe/London --format {name}" for name in ("text", "concise", "json", "github", "sarif")),
        "explain --file 100000.cron",
        "agenda 10000.cron",
        "agenda 10000.cron --format json",
        "agenda tree --until 30d",
        "write last working day of the month at 6pm",
        "check 10000.cron --diff --unsafe-fixes",
        "convert --file 10000.cron --to systemd",
        *(f"{command} --since HEAD {path}" for path in ("changed", "tree") for command in ("check", "diff")),
        "check namesakes",
    ]
    piped = ["explain --format json --tz Europe/London", "explain --tz Europe/London", "next", "convert --to quartz"]
    times = medians(folder, [f"{cronx} {text}" for text in arguments])
    times += medians(folder, [f"{cronx} {text} < 10000.txt" for text in piped], shell=True)
    print("| Command | ms |\n|---|--:|")
    for text, seconds in zip([*arguments, *(f"{text} < 10000.txt" for text in piped)], times):
        print(f"| `{text}` | {seconds * 1e3:,.1f} |")


def main() -> None:
    cronx = str(Path(sys.argv[1]).resolve())
    lines = expressions(1_000_000)
    with tempfile.TemporaryDirectory() as name:
        write_inputs(Path(name), lines)
        # Otherwise the first timings share the machine with the writing out of these files.
        os.sync()
        targets(cronx, Path(name), lines)
        write_histories(Path(name), lines)
        other_commands(cronx, Path(name))


if __name__ == "__main__":
    main()
