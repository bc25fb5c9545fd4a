#!/usr/bin/env python3
"""Let railbird play PokerTH's local game on a private Xvfb, and check it against the game's log.

Prints one JSON object of figures for each table. Exits with 1, naming each fault, if a decision, the
count of hands, a saved history or the net differs from the log, if a game is abandoned, or if a key goes astray.
Arguments after `--` go to `railbird play`.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shlex
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from subprocess import DEVNULL

from client import LAUNCHER, Client, display, pokerth, xwayland
from play_audit import differences, endings, hero_hands, history_faults, logged_actions, winnings
from pokerth_log import Json, read_hands

STOCK = (
    "ShowFlipCardsAnimation=1 ShowFadeOutCardsAnimation=1 AccidentallyCallBlocker=1"
    " ShowGameSettingsDialogOnNewGame=1 AlwaysDoubleBlinds=1 ManualBlindsOrder=0"
)


@contextmanager
def running(command: list[str], environment: dict[str, str]) -> Iterator[None]:
    with subprocess.Popen(command, env=environment, stdout=DEVNULL, stderr=DEVNULL) as process:
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def focus_thief(environment: dict[str, str], log: Path, geometry: str, managed: bool) -> Iterator[None]:
    """Show a window that takes the focus every 0.1 s, and writes what it is sent to `log`."""
    command = ["xev", "-name", "thief", "-geometry", geometry, "-event", "keyboard", "-event", "focus"]
    with log.open("w") as events, subprocess.Popen(command, env=environment, stdout=events) as xev:
        search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "^thief$"]
        window = subprocess.check_output(search, env=environment, text=True, timeout=30).strip()
        done = threading.Event()

        def steal() -> None:
            verbs = ["windowfocus", window, *(["windowactivate", window] if managed else [])]
            with subprocess.Popen(["xdotool", "-"], env=environment, stdin=subprocess.PIPE) as hand:
                while hand.stdin and not done.wait(0.1):
                    hand.stdin.write(f"{' '.join(verbs)}\n".encode())
                    hand.stdin.flush()

        thread = threading.Thread(target=steal)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()
            xev.terminate()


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


def play(
    args: argparse.Namespace, name: str, flags: list[str], folder: Path, client: Client | None = None
) -> tuple[int, list[Json]]:
    """Run the bot to its end; return its exit status and samples of what it used."""
    environment = {**os.environ, "DISPLAY": name, "RAILBIRD_DATA_DIR": str(folder)}
    command = [args.railbird, "play", "--profile", args.profile, "--json", *args.play, *flags]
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
                    if args.disturb and client:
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
    ends = endings(dealt)
    if "abandoned" in ends:
        faults.append(f"a game was abandoned: {ends}")
    latencies = sorted(decision["latency_ms"] for decision in decisions) or [0]
    figures = {
        **winnings(hands),
        "games": len({hand["game"] for hand in hands}),
        "games_lost": ends.count("lost"),
        "games_won": ends.count("won"),
        "decisions": len(decisions),
        "bets_and_raises": sum(decision["action"] in ("bet", "raise") for decision in decisions),
        "fallbacks": sum(bool(re.search(", so (check|fold)$", decision["reason"])) for decision in decisions),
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
    parser.add_argument("--cash", type=int, nargs="+", default=[2000], help="one table and bot for each")
    parser.add_argument("--together", action="store_true", help="one bot for all of those tables")
    parser.add_argument("--xwayland", action="store_true", help="under weston's rootless Xwayland")
    parser.add_argument("--launch", choices=["shown", "hidden"], help="the bot starts PokerTH itself")
    parser.add_argument("--small-blind", type=int, default=10)
    parser.add_argument("--speed", type=int, default=11, help="PokerTH's, from 1 to 11")
    parser.add_argument("--stock", action="store_true", help="animations, call blocker, new-game dialog, rising blinds")
    parser.add_argument("--root", default="", help="where get_pokerth2.sh unpacked PokerTH 2; default: 1.1.2")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="in PokerTH's config.xml")
    parser.add_argument("--disturb", action="store_true", help="under openbox, moved and covered")
    parser.add_argument("--openbox", action="store_true", help="under openbox")
    parser.add_argument("--thief", action="store_true", help="another window takes the focus every 0.1 s")
    parser.add_argument("--swap-buttons", action="store_true", help="a left-handed mouse")
    parser.add_argument("--language", default="en", help="PokerTH's, such as de or es")
    parser.add_argument("--profile", default="pokerth")
    parser.add_argument("--keep", type=Path, help="a folder for the events and the log")
    parser.add_argument("--display", type=int, help="number for the Xvfb; default: a free one")
    own = sys.argv[1:]
    split = own.index("--") if "--" in own else len(own)
    args = parser.parse_args(own[:split])
    args.play = own[split + 1 :]
    return args


Result = tuple[Json, list[str]]


def judge(status: int, samples: list[Json], folder: Path, log: list[Json], window: str | None = None) -> Result:
    """Hold what the bot left in `folder` against the log; with a `window`, only what is of its table."""
    events = [json.loads(line) for line in (folder / "events.jsonl").read_text().splitlines()]
    saved = [hand for file in folder.glob("journals/*.phhs") for hand in tomllib.loads(file.read_text()).values()]
    if window:
        table = next(event["table"] for event in events if event.get("window") == hex(int(window)))
        events = [event for event in events if event["table"] == table]
        saved = [hand for hand in saved if hand["table"].endswith(f" #{table}")]
    (folder / f"log{window or ''}.jsonl").write_text("".join(json.dumps(hand) + "\n" for hand in log))
    figures, faults = audit(status, events, log)
    figures["histories"], wrong = history_faults(saved, hero_hands(log))
    if samples:
        figures["usage"] = {"early": samples[len(samples) // 10], "last": samples[-1]}
        figures["most_mb"] = max(sample["mb"] for sample in samples)
    return figures, faults + wrong


def check_tables(args: argparse.Namespace, name: str, clients: list[Client], folder: Path) -> list[Result]:
    """Let one bot play at these tables; return the figures and the faults of each."""
    folder.mkdir()
    # Hands that end before the hero's first turn pass before the bot can see them.
    while True:
        before = [client.hands() for client in clients]
        time.sleep(1 if args.speed > 8 else 4)
        if before == [client.hands() for client in clients]:
            break
    flags = ["--all-tables"] if args.together else ["--window", clients[0].window] * (len(args.cash) > 1)
    ran = play(args, name, flags, folder, clients[0])
    return [
        judge(*ran, folder, client.hands()[len(seen) - 1 :], client.window if args.together else None)
        for client, seen in zip(clients, before)
    ]


def check_launch(args: argparse.Namespace, name: str, settings: dict[str, str], folder: Path) -> Result:
    """Let the bot start PokerTH and play it; return its figures and its faults."""
    home = folder / "home"
    variables = [f"{key}={value}" for key, value in {**settings, "PTH_HOME": home, "PTH_CASH": args.cash[0]}.items()]
    flags = ["--launch", shlex.join(["env", *variables, str(LAUNCHER), str(args.seats)])]
    ran = play(args, name, flags + ["--hidden"] * (args.launch == "hidden"), folder)
    log = list(read_hands(next(home.glob(".pokerth/log-files/*.pdb"))))
    # The game begins before the bot looks, so the first decision says which hand is its first.
    events = map(json.loads, (folder / "events.jsonl").read_text().splitlines())
    unseen = next(logged_actions(log))["hand"] - next(event["hand"] for event in events if "action" in event)
    figures, faults = judge(*ran, folder, log[unseen:])
    if Path("/proc", (home / "pid").read_text().strip()).exists():
        faults.append("PokerTH was left running")
    return figures, faults


def report(results: list[Result]) -> int:
    for figures, faults in results:
        print(json.dumps(figures))
        for fault in faults:
            print(fault, file=sys.stderr)
    return 1 if any(faults for _, faults in results) else 0


def main() -> int:
    args = parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the clean-ups run.
    settings = {
        "PTH_SMALL_BLIND": str(args.small_blind),
        "PTH_SPEED": str(args.speed),
        "PTH_LANGUAGE": args.language,
        "PTH_EXTRA": " ".join([STOCK] * args.stock + args.set),
        "PTH_ROOT": args.root or os.environ.get("PTH_ROOT", ""),
    }
    with ThreadPoolExecutor() as bots, ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if args.keep:
            stack.callback(shutil.copytree, folder, args.keep, dirs_exist_ok=True, ignore=shutil.ignore_patterns("home"))
        name, _ = stack.enter_context(display(args.display, (1280 * len(args.cash), 800)))
        if args.launch:
            return report([check_launch(args, name, settings, folder)])
        if args.xwayland:
            name = stack.enter_context(xwayland(name, (1280, 800)))
        environment = {**os.environ, "DISPLAY": name, "HOME": str(folder)}
        clients = []
        for place, cash in enumerate(args.cash):
            clients.append(stack.enter_context(pokerth(name, args.seats, {**settings, "PTH_CASH": str(cash)})))
            if len(args.cash) > 1 or args.thief:
                clients[-1].xdotool("windowmove", "--sync", clients[-1].window, 20 + 1280 * place, 40)
        if args.disturb or args.openbox:
            stack.enter_context(running(["openbox"], environment))
            time.sleep(1)
        if args.swap_buttons:
            subprocess.run(["xmodmap", "-e", "pointer = 3 2 1"], env=environment, check=True, stderr=DEVNULL)
        with ExitStack() as thieving:
            if args.thief:
                thieving.enter_context(focus_thief(environment, folder / "thief", "90x60+1150+700", args.openbox))
            groups = [clients] if args.together else [[client] for client in clients]
            runs = [bots.submit(check_tables, args, name, group, folder / f"bot-{at}") for at, group in enumerate(groups)]
            results = [result for run in runs for result in run.result()]
        if args.thief:
            events = (folder / "thief").read_text()
            figures, faults = results[0]
            figures["thefts"] = events.count("FocusIn event")
            figures["stray_keys"] = events.count("KeyPress event") + events.count("KeyRelease event")
            if figures["stray_keys"]:
                faults.append("keys reached the window that takes the focus")
    return report(results)


if __name__ == "__main__":
    sys.exit(main())
