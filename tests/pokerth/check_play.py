#!/usr/bin/env python3
"""Let railbird play PokerTH's local game on a private Xvfb, and check it against the game's log.

Prints one JSON object of figures. Exits with 1, naming each fault, if a decision, the count of
hands or the net differs from the log. Arguments after `--` go to `railbird play`.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from subprocess import DEVNULL

from client import Client, display, pokerth
from play_audit import differences, hero_hands, winnings
from pokerth_log import Json

STOCK = (
    "ShowFlipCardsAnimation=1 ShowFadeOutCardsAnimation=1 AccidentallyCallBlocker=1"
    " ShowGameSettingsDialogOnNewGame=1"
)


@contextmanager
def running(command: list[str], environment: dict[str, str]) -> Iterator[None]:
    with subprocess.Popen(command, env=environment, stdout=DEVNULL, stderr=DEVNULL) as process:
        try:
            yield
        finally:
            process.terminate()


def usage(pid: int) -> Json:
    """Return a process's resident megabytes, open files and sockets."""
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    files = [os.readlink(link) for link in Path(f"/proc/{pid}/fd").iterdir()]
    return {
        "mb": round(int(status["VmRSS"].split()[0]) / 1024, 1),
        "files": len(files),
        "sockets": sum(name.startswith("socket:") for name in files),
    }


def disturb(client: Client, environment: dict[str, str], step: int) -> None:
    """Move the table, or cover its buttons or all of it for a while."""
    if step % 2 == 0:
        client.xdotool("windowmove", client.window, 17 + 53 * (step % 5), 31 + 29 * (step % 3))
        return
    geometry = "1280x800+0+0" if step % 4 == 1 else "700x330+300+450"
    with running(["xlogo", "-geometry", geometry], environment):
        time.sleep(2.5)


def play(args: argparse.Namespace, name: str, client: Client, folder: Path) -> tuple[int, list[Json]]:
    """Run the bot to its end; return its exit status and samples of what it used."""
    environment = {**os.environ, "DISPLAY": name, "RAILBIRD_DATA_DIR": str(folder)}
    command = [args.railbird, "play", "--profile", "pokerth", "--json", *args.play]
    samples = []
    with (folder / "events.jsonl").open("w") as events:
        with subprocess.Popen(command, env=environment, stdout=events) as bot:
            try:
                while True:
                    try:
                        return bot.wait(timeout=2), samples
                    except subprocess.TimeoutExpired:
                        pass
                    try:
                        samples.append(usage(bot.pid))
                    except (OSError, KeyError):
                        continue  # It ended, or closed a file, meanwhile.
                    if args.disturb:
                        disturb(client, environment, len(samples))
            finally:
                bot.terminate()


def audit(status: int, events: list[Json], log: list[Json]) -> tuple[Json, list[str]]:
    """Return the run's figures and its faults."""
    if not events or events[-1]["event"] != "summary":
        return {}, [f"no summary; exit status {status}"]
    summary = events[-1]
    decisions = [event for event in events if event["event"] == "decision"]
    dealt = hero_hands(log)
    # The game goes on for a moment after the bot has stopped, up to the hero's next turn.
    hands = dealt[: summary["hands"]]
    faults = differences(decisions, dealt)
    if status != 0:
        faults.append(f"exit status {status}: {summary}")
    if not decisions:
        faults.append("no decisions")
    if not 0 <= len(dealt) - summary["hands"] <= 6:
        faults.append(f"{summary['hands']} hands, but the log has {len(dealt)}")
    nets = [sum(hand["hero_net"] or 0 for hand in dealt[:n]) for n in range(len(hands), len(dealt) + 1)]
    if summary["net"] not in nets:
        faults.append(f"a net of {summary['net']}, but the log has {nets[0]}")
    latencies = sorted(decision["latency_ms"] for decision in decisions) or [0]
    figures = {
        **winnings(hands),
        "games": len({hand["game"] for hand in hands}),
        "decisions": len(decisions),
        "bets_and_raises": sum(decision["action"] in ("bet", "raise") for decision in decisions),
        "retried": sum(decision["retries"] > 0 for decision in decisions),
        "median_latency_ms": statistics.median(latencies),
        "most_latency_ms": latencies[-1],
        "notices": [event["message"] for event in events if event["event"] == "notice"][:10],
    }
    return figures, faults


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("railbird", help="the binary")
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--cash", type=int, default=2000)
    parser.add_argument("--small-blind", type=int, default=10)
    parser.add_argument("--speed", type=int, default=11, help="PokerTH's, from 1 to 11")
    parser.add_argument("--stock", action="store_true", help="animations, call blocker and new-game dialog on")
    parser.add_argument("--disturb", action="store_true", help="under openbox, moved and covered")
    parser.add_argument("--keep", type=Path, help="a folder for the events and the log")
    parser.add_argument("--display", type=int, help="number for the Xvfb; default: a free one")
    own = sys.argv[1:]
    split = own.index("--") if "--" in own else len(own)
    args = parser.parse_args(own[:split])
    args.play = own[split + 1 :]
    return args


def main() -> int:
    args = parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the clean-ups run.
    settings = {
        "PTH_CASH": str(args.cash),
        "PTH_SMALL_BLIND": str(args.small_blind),
        "PTH_SPEED": str(args.speed),
        "PTH_EXTRA": STOCK if args.stock else "",
    }
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        name, _ = stack.enter_context(display(args.display, (1280, 800)))
        client = stack.enter_context(pokerth(name, args.seats, settings))
        if args.disturb:
            stack.enter_context(running(["openbox"], {**os.environ, "DISPLAY": name, "HOME": str(folder)}))
            time.sleep(1)
        # Hands that end before the hero's first turn pass before the bot can see them.
        while True:
            before = client.hands()
            time.sleep(1 if args.speed > 8 else 4)
            if before == client.hands():
                break
        status, samples = play(args, name, client, folder)
        log = client.hands()[len(before) - 1 :]
        events = [json.loads(line) for line in (folder / "events.jsonl").read_text().splitlines()]
        if args.keep:
            shutil.copytree(folder, args.keep, dirs_exist_ok=True)
            (args.keep / "log.jsonl").write_text("".join(json.dumps(hand) + "\n" for hand in log))
    figures, faults = audit(status, events, log)
    if samples:
        figures["usage"] = {"early": samples[len(samples) // 10], "last": samples[-1]}
        figures["most_mb"] = max(sample["mb"] for sample in samples)
    print(json.dumps(figures))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
