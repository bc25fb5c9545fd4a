"""Where a plain card, as a web page sets one in type, has its rank and its suit."""

from dataclasses import dataclass
from random import choice, choices, gauss, uniform

from chance import odds


@dataclass(frozen=True)
class Group:
    """A rank, a suit or both, which lie together."""

    marks: str
    """`r` for the rank and `s` for the suit, in their order."""
    stacked: bool
    place: tuple[float, float]
    """How much of the free room is to its left, and above it."""
    size: float
    """The height of its rank, as a multiple of the deck's index."""
    turned: bool = False


def pair(place: tuple[float, float], size: float) -> Group:
    return Group(choices(("rs", "sr"), (6, 4))[0], odds(0.62), place, size)


def opposite(group: Group) -> Group:
    """The like of `group` in the corner across from it."""
    place = (1 - group.place[0], 1 - group.place[1])
    marks = group.marks[:: choice((1, 1, -1))]
    return Group(marks, group.stacked, place, group.size, odds(0.85))


def middle() -> tuple[float, float]:
    return gauss(0.5, 0.02), min(1, max(0, gauss(0.5, 0.12)))


def layout() -> list[Group]:
    """One design. A group that would touch an earlier one is drawn smaller."""
    top = choices(((0, 0), (0.5, 0), (1, 0)), (6, 3, 1))[0]
    kind = choices(("together", "apart", "large rank", "corners"), (32, 18, 14, 36))[0]
    if kind == "together":
        return [pair(middle() if odds(0.8) else top, 1)]
    if kind == "apart":
        first, second = "rs" if odds(0.8) else "sr"
        low = choice(((0.5, 1), (1, 1), (1, 1), (0, 1), (0.5, 0.7)))
        return [Group(first, False, top, 1), Group(second, False, low, uniform(0.9, 2))]
    corner = pair(top, 0.7) if kind == "corners" or odds(0.4) else Group("s", False, top, 0.7)
    corner = Group("r", False, top, 0.8) if kind == "corners" and odds(0.3) else corner
    corners = [corner, opposite(corner)] if odds(0.8) else [corner]
    if kind == "large rank":
        return [*corners, Group("r", False, middle(), uniform(1, 1.8))]
    return [*corners, choice((Group("s", False, middle(), uniform(1, 2.2)), pair(middle(), 1)))]
