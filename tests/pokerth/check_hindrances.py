#!/usr/bin/env python3
"""Cover or freeze PokerTH's local game while railbird plays it, and check the play against the game's log.

This script is the bot's strategy too, so it knows how far each turn has come. It raises at each new
hindrance, and otherwise checks or folds. It prints one JSON object of figures, and exits with 1
if an action is not the one that it chose or the one in the log. Arguments after `--` go to `railbird play`.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from check_play import judge, report, running
from client import Client, display, pokerth
from pokerth_log import Json

# The window's corner is at 20,40 of the screen.
PARTS = {
    "all": "1280x800+0+0",
    "middle": "560x130+250+200",
    "board": "290x90+400+210",
    "pot": "150x60+255+250",
    "hole": "90x80+515+330",
    "stack": "130x24+490+405",
    "opponent": "220x160+430+50",
    "buttons": "190x200+440+450",
    "raise": "170x42+447+499",
    "amount": "80x30+445+452",
    "corner": "260x170+20+470",
}
# A window like any other, one that no window manager knows of, and one that stays on top.
KINDS = ("plain", "override", "top")
# The seconds from the strategy's answer to the freeze.
STAGES = {"deciding": -1.0, "typing": 0.0, "typed": 0.05, "clicking": 0.0, "clicked": 0.15, "next": 0.4}
TITLE_BAR = 20
COLOUR = "#0102FE"
OPENBOX = """<openbox_config xmlns="http://openbox.org/3.4/rc"><applications>
<application name="top"><layer>above</layer></application></applications></openbox_config>"""


class Hindrances:
    """Brings about one hindrance at a time, and ends it on a thread of its own."""

    def __init__(self, args: argparse.Namespace, client: Client, environment: dict[str, str]) -> None:
        self._args, self._client, self._environment = args, client, environment
        self.left = [*args.freeze, *(f"{kind}:{part}" for kind in args.kinds for part in args.cover)]
        self._thread = threading.Thread()

    def is_running(self) -> bool:
        return self._thread.is_alive()

    def begin(self) -> str:
        """Begin the next, and return its name once it is time for the strategy to answer."""
        name = self.left.pop(0)
        end = self._freeze(STAGES[name]) if name in STAGES else self._cover(*name.split(":"))
        self._thread = threading.Thread(target=end)
        self._thread.start()
        return name

    def finish(self) -> None:
        if self._thread.is_alive():
            self._thread.join()

    def _freeze(self, delay: float) -> Callable[[], None]:
        def stop_and_continue() -> None:
            time.sleep(max(delay, 0))
            os.kill(self._client.pid, signal.SIGSTOP)
            time.sleep(self._args.frozen_for)
            os.kill(self._client.pid, signal.SIGCONT)

        if delay <= 0:
            os.kill(self._client.pid, signal.SIGSTOP)
            time.sleep(-delay)
        return stop_and_continue

    def _cover(self, kind: str, part: str) -> Callable[[], None]:
        command = ["xlogo", "-name", kind, "-geometry", PARTS[part], "-bg", COLOUR]
        command += ["-xrm", f"*overrideRedirect: {kind == 'override'}"]
        stack = ExitStack()
        stack.enter_context(running(command, self._environment))
        window = self._wait_for_window(PARTS[part] if kind == "override" else f'"{kind}"')

        def stay() -> None:
            with stack:
                end = time.monotonic() + self._args.covered_for
                while time.monotonic() < end:
                    if kind == "top" and not self._args.openbox:
                        self._client.xdotool("windowraise", window)
                    time.sleep(0.1)

        return stay

    def _wait_for_window(self, sign: str) -> str:
        """Wait for a window with this name or geometry. One that no window manager knows of has no name."""
        for _ in range(300):
            tree = subprocess.check_output(["xwininfo", "-root", "-tree"], env=self._environment, text=True)
            if found := [line.split()[0] for line in tree.splitlines() if sign in line]:
                time.sleep(0.2)  # It is made before it is shown.
                return found[0]
            time.sleep(0.1)
        raise TimeoutError(f"no window came with {sign}")


def choose(turn: Json, hindrance: str | None) -> Json:
    """Return the strategy's answer to `turn`."""
    passive = "call" if turn["to_call"] else "check"
    if hindrance is None:
        return {"action": passive.replace("call", "fold"), "reason": "chosen"}
    if hindrance == "clicking":
        return {"action": passive, "reason": "chosen"}
    action = "raise" if "raise" in turn["legal"] else "bet"
    return {"action": action, "amount": turn["min_raise"] + 7, "reason": "chosen"}


def advise(folder: Path, hindrances: Hindrances) -> None:
    """Answer the bot's turns until it ends. A turn that it asks about twice gets one answer."""
    last, answer = None, {}
    with (folder / "turns").open() as turns, (folder / "answers").open("w") as answers:
        for line in turns:
            turn = json.loads(line)
            key = [turn[name] for name in ("hole", "board", "pot", "stack")]
            if key != last:
                can_raise = turn["min_raise"] and turn["min_raise"] < 10 * turn["big_blind"]
                is_due = can_raise and hindrances.left and not hindrances.is_running()
                last, answer = key, choose(turn, hindrances.begin() if is_due else None)
                if not is_due and hindrances.is_running():
                    time.sleep(1)  # So that few hands pass under a cover that hides nothing.
            print(json.dumps(answer), file=answers, flush=True)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("railbird", help="the binary")
    parser.add_argument("--cover", nargs="*", choices=PARTS, default=list(PARTS), help="default: each part")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS, help="of cover; default: each")
    parser.add_argument("--freeze", nargs="*", choices=STAGES, default=list(STAGES), help="default: each stage")
    parser.add_argument("--covered-for", type=float, default=9, metavar="SECONDS")
    parser.add_argument("--frozen-for", type=float, default=20, metavar="SECONDS")
    parser.add_argument("--openbox", action="store_true", help="under openbox")
    parser.add_argument("--keep", type=Path, help="a folder for the events and the log")
    own = sys.argv[1:]
    split = own.index("--") if "--" in own else len(own)
    args = parser.parse_args(own[:split])
    args.play = own[split + 1 :]
    return args


def main() -> int:
    args = parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the clean-ups run.
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        name, _ = stack.enter_context(display(None, (1280, 800)))
        environment = {**os.environ, "DISPLAY": name, "HOME": str(folder), "RAILBIRD_DATA_DIR": str(folder)}
        client = stack.enter_context(pokerth(name, 2, {"PTH_CASH": "100000"}))
        if args.openbox:
            (folder / "rc.xml").write_text(OPENBOX)
            stack.enter_context(running(["openbox", "--config-file", str(folder / "rc.xml")], environment))
            time.sleep(2)
        client.xdotool("windowmove", "--sync", client.window, 20, 40 - TITLE_BAR * args.openbox)
        seen = len(client.hands())

        hindrances = Hindrances(args, client, environment)
        planned = len(hindrances.left)
        hands = 3 + 2 * len(args.freeze) + (planned - len(args.freeze)) * (2 + int(args.covered_for))
        for pipe in ("turns", "answers"):
            os.mkfifo(folder / pipe)
        command = [os.path.abspath(args.railbird), "play", "--profile", "pokerth", "--json", "--hands", str(hands)]
        command += ["--strategy", "exec:sh -c 'cat answers & exec cat >turns'", *args.play]
        events = stack.enter_context((folder / "events.jsonl").open("w"))
        bot = stack.enter_context(subprocess.Popen(command, env=environment, cwd=folder, stdout=events))
        stack.callback(bot.terminate)
        threading.Thread(target=advise, args=(folder, hindrances), daemon=True).start()
        status = bot.wait()
        hindrances.finish()

        figures, faults = judge(status, [], folder, client.hands()[seen - 1 :])
        played = map(json.loads, (folder / "events.jsonl").read_text().splitlines())
        decisions = [event for event in played if event["event"] == "decision"]
        faults += [f"not chosen: {decision}" for decision in decisions if decision["reason"] != "chosen"]
        faults += [f"never came to {name}" for name in hindrances.left]
        figures["hindrances"] = planned - len(hindrances.left)
        figures["unconfirmed"] = sum("unconfirmed" in decision for decision in decisions)
        if args.keep:
            shutil.copytree(folder, args.keep, ignore=shutil.ignore_patterns("turns", "answers"), dirs_exist_ok=True)
    return report([(figures, faults)])


if __name__ == "__main__":
    sys.exit(main())
