"""Checks hand histories against pokerkit.

With a .phhs file, replays it and compares the stacks with its finishing_stacks.
With --raked FILE, prints the number of each hand that it does not replay to those stacks plus the rake.
With --play N, prints N random hands that pokerkit played, with short stacks, antes and straddles.
"""

import random
import sys
from decimal import Decimal
from pathlib import Path

from pokerkit import Automation, HandHistory, Mode, NoLimitTexasHoldem, Pot, StandardHighHand, State


def replay(history: HandHistory) -> list[int]:
    """The stacks after the actions as written; pokerkit would otherwise repair a hand by adding folds and checks."""
    moves: int = 0
    before_showdown: tuple[list[int], list[Pot], list[str]] | None = None
    for state, action in history.state_actions:
        if action is None and len(state.operations) > moves:
            added: str = type(state.operations[moves]).__name__
            if added in ("Folding", "CheckingOrCalling") and not is_idle_check(state, moves):
                raise ValueError(f"pokerkit had to add {added}")
        moves = len(state.operations)
        if state.showdown_indices and before_showdown is None:
            holes: list[str] = ["".join(map(repr, cards)) for cards in state.hole_cards]
            before_showdown = (list(state.stacks), list(state.pots), holes)
    return list(state.stacks) if before_showdown is None else pay(state, *before_showdown)


def pay(state: State, stacks: list[int], pots: list[Pot], holes: list[str]) -> list[int]:
    """Splits each pot by itself, with odd chips one each.

    pokerkit joins pots that have the same winners, and gives one of them all the odd chips.
    """
    board: str = "".join(map(repr, state.get_board_cards(0)))
    odd_chips: int = 0
    for pot in pots:
        hands: dict[int, StandardHighHand] = {
            player: StandardHighHand.from_game(holes[player], board) for player in pot.player_indices
        }
        winners: list[int] = [player for player, hand in hands.items() if hand == max(hands.values())]
        share, odd = divmod(pot.amount, len(winners))
        odd_chips += odd
        for place, winner in enumerate(winners):
            stacks[winner] += share + (place < odd)
    if any(abs(ours - its) > odd_chips for ours, its in zip(stacks, state.stacks, strict=True)):
        raise ValueError(f"more than odd chips separate {stacks} from pokerkit's {state.stacks}")
    return stacks


def is_idle_check(state: State, at: int) -> bool:
    """pokerkit asks the last player with chips to check, though nobody could answer a bet."""
    with_chips: int = sum(live and stack > 0 for live, stack in zip(state.statuses, state.stacks))
    return getattr(state.operations[at], "amount", None) == 0 and with_chips <= 1


def play() -> HandHistory:
    players: int = random.randint(2, 7)
    antes: list[int] = random.choice([[0] * players, [3] * players, [0, 20] + [0] * (players - 2)])
    blinds: list[int] = random.choice([[10, 20, 0]] * 4 + [[10, 20, 40], [20, 20, 0], [0, 20, 0]])
    game: NoLimitTexasHoldem = NoLimitTexasHoldem(
        tuple(Automation),
        len(set(antes)) == 1 and random.random() < 0.5,
        antes,
        (blinds + [0] * players)[:players],
        20,
        mode=Mode.TOURNAMENT,
    )
    stacks: list[int] = [random.randint(1, random.choice([25, 80, 600])) for _ in range(players)]
    state: State = game(stacks, players)
    while state.status:
        least: int | None = state.min_completion_betting_or_raising_to_amount
        most: int | None = state.max_completion_betting_or_raising_to_amount
        if random.random() < 0.3 and least is not None and most is not None:
            state.complete_bet_or_raise_to(random.choice([least, most, random.randint(least, most)]))
        elif random.random() < 0.3 and state.can_fold():
            state.fold()
        else:
            state.check_or_call()
    history: HandHistory = HandHistory.from_game_state(game, state, ante_trimming_status=game.ante_trimming_status)
    history.finishing_stacks = replay(history)
    return history


def check(path: Path) -> int:
    with path.open("rb") as file:
        histories: list[HandHistory] = list(HandHistory.load_all(file))
    same: int = 0
    for number, history in enumerate(histories, 1):
        try:
            stacks: list[int] = replay(history)
            if stacks != history.finishing_stacks:
                raise ValueError(f"pokerkit has {stacks}")
            same += 1
        except ValueError as error:
            print(f"hand {number}: {error}\n{history.dumps()}", file=sys.stderr)
    print(f"{same} of {len(histories)} hands agree")
    return int(same < len(histories))


def agrees_before_rake(history: HandHistory) -> bool:
    """Whether the players end with their recorded stacks, but for odd chips and the rake that the winners paid."""
    extras: dict[str, int] = history.user_defined_fields["_railbird"]
    chip: Decimal = Decimal(10) ** -extras["decimals"]
    try:
        *_, state = history
    except ValueError:
        return False
    folds: int = sum(type(it).__name__ == "Folding" for it in state.operations)
    if state.status or folds != sum(action.endswith(" f") for action in history.actions):
        return False
    gaps: list[Decimal] = [(its - ours) / chip for its, ours in zip(state.stacks, history.finishing_stacks or [], strict=True)]
    won: list[int] = history.user_defined_fields["_railbird"]["won"]
    fits: bool = all(gap >= -1 if share else gap == 0 for gap, share in zip(gaps, won, strict=True))
    return fits and round(sum(gaps)) == extras.get("rake", 0)


if __name__ == "__main__":
    if sys.argv[1] == "--raked":
        for converted in HandHistory.loads_all(Path(sys.argv[2]).read_text(encoding="utf-8")):
            if not agrees_before_rake(converted):
                print(converted.hand)
        sys.exit()
    if sys.argv[1] != "--play":
        sys.exit(check(Path(sys.argv[1])))
    random.seed(1)
    print("\n\n".join(play().dumps().strip() for _ in range(int(sys.argv[2]))))
