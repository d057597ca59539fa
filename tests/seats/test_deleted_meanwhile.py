from campaigns.actions.seats import deletion, players
from tests.cast import refused


def test_a_write_about_a_player_who_has_just_been_deleted_is_refused(club):
    [seat] = players.add_players(by=club.olive, names=["Dan"])
    deletion.delete_seat(by=club.olive, seat=seat)
    with refused("no-seat"):
        players.rename_seat(by=club.olive, seat=seat, name="Daniel")
