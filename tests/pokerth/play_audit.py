"""Compare the events of `railbird play --json` with PokerTH's own log of the same games."""

from __future__ import annotations

import math
import statistics
from collections.abc import Iterator
from itertools import zip_longest

from pokerth_log import STREETS, Json

BOARD_CARDS = dict(zip(STREETS, (0, 3, 4, 5)))
BLINDS = ("small_blind", "big_blind")


def hero_hands(log: list[Json]) -> list[Json]:
    """Return the hands that the hero was dealt into."""
    return [hand for hand in log if hand["stacks"].get(hand["hero_seat"])]


def logged_actions(hands: list[Json]) -> Iterator[Json]:
    """Yield the hero's voluntary actions, each with its hand's number in the run."""
    for number, hand in enumerate(hands, 1):
        stack = hand["stacks"][hand["hero_seat"]]
        for street in STREETS:
            for action in hand["actions"][street]:
                if action["seat"] != hand["hero_seat"]:
                    continue
                if action["action"] not in BLINDS and stack > 0:
                    yield {
                        "hand": number,
                        "street": street,
                        "board": hand["board"][: BOARD_CARDS[street]],
                        "hole": hand["hero_cards"],
                        "action": action["action"],
                        "amount": action["amount"],
                        "stack": stack,
                    }
                stack -= action["amount"]


def differences(decisions: list[Json], hands: list[Json]) -> list[str]:
    """Describe the first decisions that are not the logged action in the same place."""
    found = []
    for decision, logged in zip_longest(decisions, logged_actions(hands)):
        if decision is None or logged is None:
            found.append(f"unmatched: decision {decision}, log {logged}")
            continue
        # The log calls a raise a bet, and has hole cards only when they were shown.
        said = {**decision, "action": decision["action"].replace("raise", "bet")}
        keys = [key for key in logged if logged[key] is not None and said[key] != logged[key]]
        if keys:
            found.append(f"{', '.join(keys)}: decision {decision}, log {logged}")
    return found[:5]


def logged_steps(hand: Json) -> list[str]:
    """Return a logged hand's actions and deals in the words of PHH, with seats in place of players."""
    steps: list[str] = []
    stacks = dict(hand["stacks"])
    for street in STREETS:
        if cards := hand["board"][BOARD_CARDS[street] - (3 if street == "flop" else 1) : BOARD_CARDS[street]]:
            steps.append(f"db {''.join(cards)}")
        bets = dict.fromkeys(stacks, 0)
        for action in hand["actions"][street]:
            # A short big blind leaves the full blind to call.
            seat, most = action["seat"], max(*bets.values(), hand["big_blind"] if street == "preflop" else 0)
            bets[seat] += action["amount"]
            if action["action"] not in BLINDS and stacks[seat] > 0:
                verb = "f" if action["action"] == "fold" else "cc" if bets[seat] <= most else f"cbr {bets[seat]}"
                steps.append(f"{seat} {verb}")
            stacks[seat] -= action["amount"]
    return steps


def history_faults(histories: list[Json], hands: list[Json]) -> tuple[Json, list[str]]:
    """Hold the hands that the bot saved against the log; return figures, and the first differences.

    At full speed PokerTH does not show all that follows the hero's last action. One hand, and one more
    in fifty, may therefore differ after it; any difference before it is a fault.
    """
    late: list[str] = []
    found, actions, whole, shown = [], 0, 0, 0
    for history in histories:
        hand, steps = hands[history["hand"] - 1], []
        for player, verb, *rest in map(str.split, history["actions"]):
            if verb == "db":
                steps.append(f"db {rest[0]}")
            elif verb == "dh":
                seat = history["seats"][int(rest[0][1:]) - 1]
                if rest[1] != "????" and (seat != hand["hero_seat"] or seat in hand["shown"]):
                    shown += 1
                    if rest[1] != "".join(hand["shown"].get(seat, [])):
                        found.append(f"hand {history['hand']}: seat {seat} did not show {rest[1]}: {history}, log {hand}")
            elif verb != "sm":
                steps.append(" ".join([str(history["seats"][int(player[1:]) - 1]), verb, *rest]))
        logged = logged_steps(hand)
        # A last raise that nobody has the chips to answer is a call.
        last = max((at for at, step in enumerate(logged) if not step.startswith("db")), default=0)
        if logged[last:] and steps[last : last + 1] == [f"{logged[last].split()[0]} cc"] and " cbr " in logged[last]:
            logged[last] = steps[last]
        ends = dict(zip(history["seats"], history.get("finishing_stacks", [])))
        if steps != logged[: len(steps)] or any(abs(hand["end_stacks"][s] - ends[s]) > 2 for s in ends):
            own = [at for at, step in enumerate(steps) if step.startswith(f"{hand['hero_seat']} ")]
            seen = own[-1] + 1 if own else 0
            differing = late if steps[:seen] == logged[:seen] else found
            differing.append(f"hand {history['hand']}: history {steps} {ends}, log {logged} {hand['end_stacks']}")
        actions, whole = actions + len(steps), whole + bool(ends)
    figures = {"hands": len(histories), "whole": whole, "actions": actions, "shown": shown, "wrong": found + late}
    return figures, (found + late if len(late) > 1 + len(histories) // 50 else found)[:5]


def endings(hands: list[Json]) -> list[str]:
    """Say how each game but the last ended for the hero: lost, won or abandoned."""
    found = []
    for hand, following in zip(hands, hands[1:]):
        if hand["game"] != following["game"]:
            left = hand["stacks"][hand["hero_seat"]] + (hand["hero_net"] or 0)
            found.append({0: "lost", sum(hand["stacks"].values()): "won"}.get(left, "abandoned"))
    return found


def winnings(hands: list[Json]) -> Json:
    """Return the hero's result in big blinds per 100 hands, with half its 95% interval."""
    results = [100 * hand["hero_net"] / hand["big_blind"] for hand in hands if hand["complete"]]
    if len(results) < 2:
        return {"hands": len(results)}
    return {
        "hands": len(results),
        "bb_per_100": round(statistics.fmean(results), 1),
        "interval": round(1.96 * statistics.stdev(results) / math.sqrt(len(results)), 1),
    }
