"""What a PokerTH frame shows, worked out from the game's log and its installed art.

Nothing here shares code or method with railbird's vision: amounts come from the log, and
cards are compared byte for byte with the deck's files.
"""

from __future__ import annotations

from pathlib import Path

from pictures import Picture, read_png
from pokerth_log import SEATS, STREETS, Json, card_name

DECKS = Path("/usr/share/games/pokerth/gfx/cards")
HERO = 1
BOARD_CARDS = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}
BLINDS = ("small_blind", "big_blind")
HOLE_STEP = 24
BOARD_STEP = 55


class Deck:
    """Finds cards by a patch that is opaque, and that no neighbour or caption covers."""

    LEFT, WIDTH, ROWS = 4, 19, range(5, 50)

    def __init__(self, name: str) -> None:
        self._cards: dict[tuple[bytes, ...], str] = {}
        for code in range(52):
            art = read_png(DECKS / name / f"{code}.png", self.ROWS.stop).rgb((0, 1, 2))
            self._cards[self._patch(art, 0, 0)] = card_name(code)
        if len(self._cards) != 52:
            raise ValueError(f"deck {name}: two cards have the same corner")

    def _patch(self, picture: Picture, x: int, y: int) -> tuple[bytes, ...]:
        return tuple(picture.run(x + self.LEFT, y + row, self.WIDTH) for row in self.ROWS)

    def row(self, frame: Picture, at: tuple[int, int], step: int, most: int) -> list[str]:
        """Name the cards laid out from `at`, up to the first place that holds none."""
        found: list[str] = []
        for index in range(most):
            card = self._cards.get(self._patch(frame, at[0] + index * step, at[1]))
            if card is None:
                break
            found.append(card)
        return found

    def find(self, frame: Picture, xs: range, ys: range, step: int) -> tuple[int, int] | None:
        """Return the leftmost place where two cards lie `step` apart."""
        probe = 15  # A row through the rank, which rules out nearly every place at once.
        probes = {patch[probe] for patch in self._cards}
        for x in xs:
            for y in ys:
                likely = frame.run(x + self.LEFT, y + self.ROWS[probe], self.WIDTH) in probes
                if likely and len(self.row(frame, (x, y), step, 2)) == 2:
                    return x, y
        return None


def actions(hand: Json) -> list[Json]:
    """Return a hand's actions in order, each with its street."""
    return [{**a, "street": street} for street in STREETS for a in hand["actions"][street]]


def table_after(hand: Json, count: int, street: str, hero_turn: bool) -> Json:
    """Label the table on `street` once the hand's first `count` actions are done."""
    stacks: dict[int, int] = dict(hand["stacks"])
    bets = dict.fromkeys(stacks, 0)
    folded: set[int] = set()
    raise_size, short_all_in = hand["big_blind"], False
    done = actions(hand)[:count]
    for action in done:
        seat = action["seat"]
        stacks[seat] -= action["amount"]
        if action["action"] == "fold":
            folded.add(seat)
        if action["street"] == street:
            highest = max(bets.values())
            bets[seat] += action["amount"]
            if bets[seat] > highest and action["action"] not in BLINDS:
                short_all_in |= bets[seat] - highest < raise_size
                raise_size = bets[seat] - highest

    def state(seat: int) -> str:
        if seat not in stacks:
            return "empty"
        return "folded" if seat in folded else "all_in" if stacks[seat] == 0 else "active"

    label: Json = {
        "hero_turn": hero_turn,
        "board": hand["board"][: BOARD_CARDS[street]],
        "opponents": len(stacks.keys() - folded - {HERO}),
        "pot": sum(action["amount"] for action in done),
        "stack": stacks[HERO],
        "seat_states": [state(seat) for seat in SEATS],
        "seat_stacks": [stacks.get(seat, 0) for seat in SEATS],
        "seat_bets": [bets.get(seat, 0) for seat in SEATS],
    }
    if hand["dealer_seat"] is not None:
        label["button_seat"] = hand["dealer_seat"] - 1

    # A picture proves the blinds only while both lie as posted: a bet left by a seat that has
    # folded or is all in could be any amount.
    blinds = [hand[blind] for blind in BLINDS]
    posters = [action["seat"] for action in done if action["action"] in BLINDS]
    posted = [bets[seat] for seat in posters if state(seat) == "active"]
    if street == "preflop" and posted == blinds:
        label["blinds"] = blinds

    if hero_turn:
        # A big blind that is all in for less still has to be called in full.
        highest = max(*bets.values(), hand["big_blind"] if street == "preflop" else 0)
        owed = highest - bets[HERO]
        label["to_call"] = min(owed, stacks[HERO])
        # After a short all-in PokerTH offers no raise at all.
        if not short_all_in and owed + raise_size <= stacks[HERO]:
            label["min_raise"] = owed + raise_size
    return label


def table_at_end(hand: Json) -> Json:
    """Label what stays put while the pot is being awarded; the amounts do not."""
    label = table_after(hand, len(actions(hand)), "river", hero_turn=False)
    return {key: label[key] for key in ("hero_turn", "board", "opponents")}
