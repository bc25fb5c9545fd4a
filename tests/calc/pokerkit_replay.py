"""Replays a .phhs file in pokerkit, and compares the stacks with its finishing_stacks."""

import sys
from pathlib import Path

from pokerkit import ChipsPushing, HandHistory, State


def replay(history: HandHistory) -> State:
    """Plays the actions as written; pokerkit would otherwise repair a hand by adding folds and checks."""
    moves: int = 0
    for state, action in history.state_actions:
        if action is None and len(state.operations) > moves:
            added: str = type(state.operations[moves]).__name__
            if added in ("Folding", "CheckingOrCalling") and not is_idle_check(state, moves):
                raise ValueError(f"pokerkit had to add {added}")
        moves = len(state.operations)
    return state


def is_idle_check(state: State, at: int) -> bool:
    """pokerkit asks the last player with chips to check, though nobody could answer a bet."""
    with_chips: int = sum(live and stack > 0 for live, stack in zip(state.statuses, state.stacks))
    return getattr(state.operations[at], "amount", None) == 0 and with_chips <= 1


def odd_chips(state: State) -> int:
    """The most by which a stack may differ because pokerkit gives one winner a split's whole remainder."""
    pushes: list[ChipsPushing] = [op for op in state.operations if isinstance(op, ChipsPushing)]
    shares: list[list[int]] = [[amount for amount in push.amounts if amount] for push in pushes]
    return sum(max(max(pot) - min(pot) - 1, 0) for pot in shares if pot)


def main(path: Path) -> int:
    with path.open("rb") as file:
        histories: list[HandHistory] = list(HandHistory.load_all(file))
    same: int = 0
    near: int = 0
    for number, history in enumerate(histories, 1):
        try:
            state: State = replay(history)
        except ValueError as error:
            print(f"hand {number}: {error}\n{history.dumps()}", file=sys.stderr)
            continue
        recorded: list[int] = history.finishing_stacks or []
        gap: int = max(abs(a - b) for a, b in zip(state.stacks, recorded, strict=True))
        if gap == 0:
            same += 1
        elif gap <= odd_chips(state):
            near += 1
        else:
            print(f"hand {number}: pokerkit has {state.stacks}\n{history.dumps()}", file=sys.stderr)
    print(f"{same + near} of {len(histories)} hands agree, {near} of them but for odd chips")
    return int(same + near < len(histories))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
