"""From a recorded hand to PHH text."""

from collections.abc import Container, Iterator, Sequence

from msgspec import json

from holdem.cards import spell
from holdem.phh.fairness import Deal
from holdem.positions import clockwise_from
from holdem.record import Replay


def write(replay: Replay, names: Sequence[str], section: int, visible: Container[int], deal: Deal | None = None) -> str:
    """One section of a `.phhs` file. Players outside `visible` are dealt `????`."""
    stakes, record = replay.stakes, replay.record
    order = clockwise_from(record.button + 1, len(record.stacks))
    others = [0] * (len(order) - 2)
    fields: dict[str, object] = {
        "variant": "FT" if stakes.limit == "limit" else "NT",
        "ante_trimming_status": not stakes.big_blind_ante,
        "antes": [0, stakes.ante, *others] if stakes.big_blind_ante else [stakes.ante] * len(order),
        "blinds_or_straddles": [stakes.small_blind, stakes.big_blind, *others],
    }
    if stakes.limit == "limit":
        fields |= {"small_bet": stakes.small_bet, "big_bet": stakes.big_bet}
    else:
        fields["min_bet"] = stakes.big_blind
    fields |= {
        "starting_stacks": [record.stacks[player] for player in order],
        "actions": list(_actions(replay, order, visible)),
        "hand": record.number,
        "players": [names[player] for player in order],
        "finishing_stacks": [record.finishing_stacks[player] for player in order],
    }
    if stakes.limit == "potlimit":
        fields["_limit"] = "potlimit"  # PHH has no pot-limit hold'em
    if deal:
        fields["_deal"] = list(deal)
    return f"[{section}]\n" + "".join(f"{key} = {_toml(value)}\n" for key, value in fields.items()) + "\n"


def _toml(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, str) and value.isprintable() and "'" not in value:
        return f"'{value}'"
    return json.encode(value).decode()  # JSON spells numbers, booleans and escaped strings as TOML does


def _actions(replay: Replay, order: list[int], visible: Container[int]) -> Iterator[str]:
    label = {player: f"p{place}" for place, player in enumerate(order, 1)}
    for player in order:
        yield f"d dh {label[player]} {spell(replay.holes[player]) if player in visible else '????'}"
    bets = dict.fromkeys(order, 0)
    for kind, player, chips, *_ in replay.hand.actions:
        if kind == "street":
            bets = dict.fromkeys(order, 0)
            yield f"d db {spell(replay.dealt_on(player))}"
        elif kind != "ante":
            bets[player] += chips
        if kind == "raise":
            yield f"{label[player]} cbr {bets[player]}"
        elif kind in ("fold", "check", "call"):
            yield f"{label[player]} {'f' if kind == 'fold' else 'cc'}"
    for player in replay.shown:
        yield f"{label[player]} sm {spell(replay.holes[player])}"
    for street in replay.run_out():
        yield f"d db {spell(replay.dealt_on(street))}"
