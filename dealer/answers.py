"""What the table does with a bot's answer."""

from dealer.orders import Fault
from holdem.betting import FOLD
from pokerbot.state import GameState

_ADMITTED: dict[bytes, Fault] = {b"error": "error", b"illegal": "illegal"}


def give_up(state: GameState) -> int:
    return FOLD if state.to_call else 0


def admitted_fault(answer: bytes) -> tuple[Fault, str]:
    """The fault and its cause, for an answer that is not a number."""
    word, _, cause = answer.partition(b" ")
    if word not in _ADMITTED:
        return "crash", "broke the protocol with an answer that means nothing"
    return _ADMITTED[word], "".join(filter(str.isprintable, cause.decode(errors="replace")[:500]))


def rule(answer: bytes, state: GameState) -> tuple[int, Fault | None, str]:
    """The move to make, the bot's fault if any, and a remark for its log."""
    try:
        chips = int(answer)
    except ValueError:
        return give_up(state), *admitted_fault(answer)
    if chips == state.to_call:
        return chips, None, ""
    if chips == FOLD:
        return give_up(state), None, ""
    if chips < state.to_call:
        # All that a bot can know of the call without `to_call`, when the big blind is all-in for less.
        if 0 < chips == max(state.bet_money) - state.bet_money[state.index_to_action]:
            return state.to_call, None, f"matched a short blind with {chips}: called the whole blind"
        return give_up(state), "illegal", f"added {chips}, less than the call of {state.to_call}"
    if not state.min_raise:
        return state.to_call, None, ""
    if chips < state.min_raise:
        return state.to_call, None, f"added {chips}, less than the least raise of {state.min_raise}: called"
    return min(chips, state.max_raise), None, ""
