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
