"""A stint's hands as one compressed value. Its first byte is the format number."""

from collections.abc import Iterator

import zstandard
from msgspec import Raw, Struct, msgpack

from holdem.record import Record, Replay
from holdem.stakes import Stakes

FORMAT = 1

_decode_record = msgpack.Decoder(Record).decode


class Block(Struct, array_like=True):
    """Every hand of a block has the same stakes and the same players. It names nobody, so a name can be erased."""

    stakes: Stakes
    hands: list[Raw]  # left encoded, so that opening one hand does not decode thousands

    def record(self, index: int) -> Record:
        return _decode_record(self.hands[index])

    def replay(self, index: int) -> Replay:
        return Replay(self.stakes, self.record(index))

    def replays(self) -> Iterator[Replay]:
        return map(self.replay, range(len(self.hands)))


def pack(stakes: Stakes, records: list[Record]) -> bytes:
    return bytes([FORMAT]) + zstandard.compress(msgpack.encode((stakes, records)))


def unpack(data: bytes) -> Block:
    if data[0] != FORMAT:
        raise ValueError(f"these hands are in format {data[0]}, which needs a newer Pokersite")
    return msgpack.decode(zstandard.decompress(data[1:]), type=Block)
