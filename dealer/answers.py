"""What the table does with a bot's answer."""

from dealer.orders import Fault
from holdem.betting import FOLD, Hand
from pokerbot.state import GameState

_ADMITTED: dict[bytes, Fault] = {b"error": "error", b"illegal": "illegal"}


def give_up(hand: Hand | GameState) -> int:
    return FOLD if hand.to_call else 0


def admitted_fault(answer: bytes) -> tuple[Fault, str]:
    """The fault and its cause, for an answer that is not a number."""
    word, _, cause = answer.partition(b" ")
    if word not in _ADMITTED:
        return "crash", "broke the protocol with an answer that means nothing"
    return _ADMITTED[word], "".join(filter(str.isprintable, cause.decode(errors="replace")[:500]))


def rule(answer: bytes, hand: Hand | GameState) -> tuple[int, Fault | None, str]:
    """The move to make, the bot's fault if any, and a remark for its log."""
    try:
        chips = int(answer)
    except ValueError:
        return give_up(hand), *admitted_fault(answer)
    if chips == hand.to_call:
        return chips, None, ""
    if chips == FOLD:
        return give_up(hand), None, ""
    if chips < hand.to_call:
        return give_up(hand), "illegal", f"added {chips}, less than the call of {hand.to_call}"
    if not hand.min_raise:
        return hand.to_call, None, ""
    if chips < hand.min_raise:
        return hand.to_call, None, f"added {chips}, less than the least raise of {hand.min_raise}: called"
    return min(chips, hand.max_raise), None, ""
