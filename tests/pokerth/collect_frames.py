#!/usr/bin/env python3
"""Play PokerTH's local game on a private Xvfb and save labelled frames.

The player is a dice roll and the labels come from the game's log (see truth.py), so the
result is an independent check of railbird's vision: `railbird replay OUT --profile pokerth`.
The frames show PokerTH's art, which is AGPL: keep them out of the repository.
"""

from __future__ import annotations

import argparse
import json
import random
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from client import Client, display, pokerth
from pictures import Box, Framebuffer, Picture, write_png
from pokerth_log import Json
from truth import BLINDS, BOARD_STEP, HERO, HOLE_STEP, Deck, actions, table_after, table_at_end

# One below the fastest: every action then stays on the screen for 100 ms before it is logged.
SPEED = 10
POLL_SECONDS = 0.025
# Longer than any pause that the client makes, at that speed, on its way to the hero's turn.
SETTLE_SECONDS = 0.35
STALL_SECONDS = 30.0
LIVE_CAPTION = bytes.fromhex("f0f0f0")
FOLD, CALL, RAISE, ALL_IN = "F1", "F2", "F3", "F4"


def pair(text: str) -> tuple[int, int]:
    """Parse `1024x600` or `40,25`."""
    first, second = text.replace("x", ",").split(",")
    return int(first), int(second)


@contextmanager
def game(name: str, args: argparse.Namespace) -> Iterator[Client]:
    """Start a game, with its window at the offset asked for."""
    settings = {
        "PTH_TABLE": args.table,
        "PTH_SIZE": f"{args.size[0]}x{args.size[1]}",
        "PTH_SPEED": str(SPEED),
        "PTH_LOCALE": args.locale,
        "PTH_CASH": str(args.cash),
        "PTH_SMALL_BLIND": str(args.small_blind),
    }
    with pokerth(name, args.seats, settings, args.deck) as client:
        client.xdotool("windowmove", client.window, *args.offset, "windowfocus", client.window)
        client.xdotool("mousemove", args.offset[0] + 400, args.offset[1] + 10)
        time.sleep(0.5)
        yield client


@dataclass(frozen=True)
class Moment:
    """A picture of the screen, and the log's latest hand as read just after it."""

    screen: Picture
    hand: Json

    @property
    def progress(self) -> tuple[int, int]:
        return self.hand["hand"], len(actions(self.hand))


class Collector:
    """Watches games, plays the hero's turns and keeps frames whose content is certain."""

    def __init__(self, args: argparse.Namespace, screen: Framebuffer) -> None:
        self.args = args
        self.screen = screen
        self.deck = Deck(args.deck)
        self.dice = random.Random(args.seed)
        self.window = Box(*args.offset, *args.size)
        self.places: dict[int, tuple[int, int]] = {}
        self.saved = 0

    def look(self, client: Client) -> Moment:
        return Moment(self.screen.grab(Box(0, 0, *self.args.desktop)), client.hand())

    def part(self, moment: Moment, x: int, y: int, width: int, height: int) -> bytes:
        """Return part of the window, measured from its top left corner."""
        return moment.screen.crop(Box(self.window.x + x, self.window.y + y, width, height)).data

    def fold_is_live(self, moment: Moment) -> bool:
        width, height = self.args.size
        return self.part(moment, width // 2 - 20, height - 62, 40, 45).count(LIVE_CAPTION) > 10

    def log_panel(self, moment: Moment) -> bytes:
        width, height = self.args.size
        return self.part(moment, width - 255, height - 160, 200, 120)

    def cards(self, frame: Picture, step: int, most: int) -> list[str]:
        """Name the hole cards or the board, which `step` tells apart."""
        if step not in self.places:
            middle = self.window.x + self.window.width // 2
            left = middle - (30 if step == HOLE_STEP else 140)
            xs = range(left, left + 40)
            ys = range(self.window.y + 100, self.window.y + self.window.height - 200)
            if (place := self.deck.find(frame, xs, ys, step)) is None:
                return []
            self.places[step] = place
        return self.deck.row(frame, self.places[step], step, most)

    def save(self, moment: Moment, label: Json, note: str) -> None:
        """Keep a frame, unless its board is still being dealt."""
        frame = moment.screen.rgb(Framebuffer.BGRX)
        if self.saved == self.args.frames or self.cards(frame, BOARD_STEP, 5) != label["board"]:
            return
        hole = self.cards(frame, HOLE_STEP, 2)
        folded = any(a["seat"] == HERO and a["action"] == "fold" for a in actions(moment.hand))
        if len(hole) == 2 and not folded:
            label = {"hole": hole, **label}
        name = f"{self.saved:03}.png"
        write_png(self.args.out / name, frame)
        with (self.args.out / "labels.jsonl").open("a") as labels:
            note = f"{note}, hero folded" if folded else note
            print(json.dumps({"file": name, **label, "note": note}), file=labels)
        self.saved += 1

    def take_turn(self, client: Client, moment: Moment) -> None:
        """Act at random, then label the turn from what the log says came next."""
        number, count = moment.progress
        key = self.dice.choices((FOLD, CALL, RAISE, ALL_IN), (12, 65, 20, self.args.all_in))[0]
        digits = str(self.args.small_blind * self.dice.randint(8, 30) + self.dice.randint(0, 9))
        # A raise is not always on offer; a call or a check is.
        for keys in ([*digits, RAISE] if key == RAISE else [key], [CALL]):
            client.xdotool("key", *keys)
            deadline = time.monotonic() + 3
            while time.monotonic() < deadline:
                time.sleep(POLL_SECONDS)
                if Moment(moment.screen, client.hand()).progress == moment.progress:
                    continue
                hand = next(hand for hand in client.hands() if hand["hand"] == number)
                following = actions(hand)[count : count + 1]
                if following and following[0]["seat"] == HERO:
                    label = table_after(hand, count, following[0]["street"], hero_turn=True)
                    self.save(moment, label, "hero turn")
                return

    def keep_action(self, client: Client, before: Moment, after: Moment) -> None:
        """Keep `before` if it shows exactly the one action that has been logged since.

        An action is painted first and logged later. So `before`, taken while the log lacked
        it, shows nothing newer; a picture taken now shows nothing older; and if the client's
        own list of actions looks the same in both, both show that action.
        """
        number, count = before.progress
        if after.progress != (number, count + 1) or self.fold_is_live(before):
            return
        action = actions(after.hand)[count]
        rare = action["action"] == "all_in"
        if action["action"] in BLINDS or not (rare or self.dice.random() < 0.7 / self.args.seats):
            return
        if self.log_panel(self.look(client)) == self.log_panel(before):
            label = table_after(after.hand, count + 1, action["street"], hero_turn=False)
            self.save(Moment(before.screen, after.hand), label, f"after {action['action']}")

    def play(self, client: Client) -> None:
        """Play one game, until there are frames enough or the hero has won or lost it."""
        last, steady, ended = self.look(client), False, 0
        changed = progressed = time.monotonic()
        while self.saved < self.args.frames:
            time.sleep(POLL_SECONDS)
            now, clock = self.look(client), time.monotonic()
            hand = now.hand
            if HERO not in hand["stacks"]:
                return
            if now.progress != last.progress:
                progressed = clock
                if steady:
                    self.keep_action(client, last, now)
            steady = now == last
            if not steady:
                changed = clock
            elif hand["complete"]:
                if ended != hand["hand"] and clock - changed > 0.1 and not self.fold_is_live(now):
                    ended = hand["hand"]
                    self.save(now, table_at_end(hand), "showdown" if hand["shown"] else "hand over")
                if sum(stack > 0 for stack in hand["end_stacks"].values()) == 1:
                    return
            elif clock - changed > SETTLE_SECONDS and self.fold_is_live(now):
                self.take_turn(client, now)
                changed = time.monotonic()
            if clock - progressed > STALL_SECONDS:
                write_png(self.args.out / "stalled.png", now.screen.rgb(Framebuffer.BGRX))
                raise RuntimeError(f"the game has stalled: see {self.args.out}/stalled.png")
            last = now


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="a new folder for the frames and labels.jsonl")
    parser.add_argument("--frames", type=int, default=20)
    parser.add_argument("--seats", type=int, choices=range(2, 11), default=6)
    parser.add_argument("--deck", default="default_800x480", help="or default, default4c")
    parser.add_argument("--table", default="default", help="or danuxi1, which is always 1024x600")
    parser.add_argument("--size", type=pair, default=(1024, 600), metavar="WxH")
    parser.add_argument("--offset", type=pair, default=(0, 0), metavar="X,Y")
    parser.add_argument("--desktop", type=pair, metavar="WxH", help="default: just large enough")
    parser.add_argument("--cash", type=int, default=5000)
    parser.add_argument("--small-blind", type=int, default=10)
    parser.add_argument("--locale", default="C.UTF-8", help="de_DE.UTF-8 writes $4.980")
    parser.add_argument("--all-in", type=int, default=3, help="weight of an all-in; the rest is 97")
    parser.add_argument("--seed", type=int, help="of the hero's play; the deal is PokerTH's")
    parser.add_argument("--display", type=int, help="number for the Xvfb; default: a free one")
    args = parser.parse_args()
    least = (args.offset[0] + args.size[0], args.offset[1] + args.size[1])
    args.desktop = args.desktop or least
    if args.desktop[0] < least[0] or args.desktop[1] < least[1]:
        parser.error("the window does not fit on the desktop")
    if (args.out / "labels.jsonl").exists():
        parser.error(f"{args.out} already holds labelled frames")
    return args


def main() -> int:
    args = parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the clean-ups run.
    try:
        args.out.mkdir(parents=True, exist_ok=True)
        with display(args.display, args.desktop) as (name, screen):
            collector = Collector(args, screen)
            while collector.saved < args.frames:
                with game(name, args) as client:
                    collector.play(client)
    except (OSError, ValueError, RuntimeError, subprocess.CalledProcessError) as error:
        print(f"collect_frames: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
