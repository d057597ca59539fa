"""Orders that are sent from a page left open, after the battle has moved on."""

from tests.cast import signed_in
from tests.results.test_recorded_games import record


def test_orders_for_a_game_that_has_since_been_recorded_are_turned_away(club, battle):
    club.roll(battle, 1)
    record(club, club.ann, club.ann, club.bob, settles=battle.number)
    orders = {"do": "seal", "stance": "raid", "version": 0}
    answer = signed_in(club.bob).post(f"{club.url}b/1/s/1/orders/", orders, follow=True)
    assert "Nothing was sealed. This game was recorded afterwards" in answer.text
