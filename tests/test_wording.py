import pytest

from histories import wording
from holdem.cards import NAMES


def cards(text):
    return [NAMES.index(name) for name in text.split()]


@pytest.mark.parametrize(
    ("five", "said"),
    [
        ("2c 9d Qh 4s 7s", "queen high"),
        ("6c 6d Ah 4s 7s", "a pair of sixes"),
        ("9c 9d Ah Ks Kd", "two pair, kings and nines"),
        ("Ac 3d 3h Ks 3s", "three threes"),
        ("Ac 2d 3h 4s 5s", "a straight to the five"),
        ("Ac Kd Qh Js Ts", "a straight to the ace"),
        ("Ac 5c 4c 3c 2c", "a straight flush to the five"),
        ("Ah 5h 4h 3h 9h", "a flush, ace high"),
        ("Ac Ad 2h 2s 2c", "a full house, twos full of aces"),
        ("Ac Td Th Ts Tc", "four tens"),
        ("As Ks Qs Js Ts", "a royal flush"),
    ],
)
def test_a_made_hand_is_named_with_its_ranks(five, said):
    assert wording.made_hand(cards(five)) == said


def test_cards_are_written_with_their_suits():
    assert wording.faces(cards("Th As 2c Kd")) == "10♥ A♠ 2♣ K♦"
