"""Opening positions: RULES.md, section 10."""

from campaigns.actions.ledger.opening import open_line
from campaigns.actions.transaction import writing
from campaigns.queries.ledger.audit import audit
from campaigns.queries.standings import standings
from campaigns.queries.transfer.writing import exported
from campaigns.rules.ledger import OpeningPosition
from campaigns.rules.warlords.advancement import Estate
from tests.cast import grant, refused
from tests.transfer.seasons import imported

VETERAN = OpeningPosition(Estate(4, esteem=1, combat=1), earned=40, purse=7, wins=3, draws=1, losses=2)


def open_with(club, viewer, position=VETERAN):
    with writing(club.olive) as act:
        open_line(act, club.warlord(viewer), position)


def position_of(campaign, player):
    row = next(row for row in standings(campaign) if row.seat.name == player)
    record = row.record
    return OpeningPosition(row.warlord.estate, record.earned, record.purse, record.wins, record.draws, record.losses)


def test_an_opening_position_counts_and_survives_an_export(club):
    open_with(club, club.ann)
    for campaign in (club.campaign, imported(exported(club.campaign)).campaign):
        assert position_of(campaign, "Ann") == VETERAN
        assert not list(audit(campaign))


def test_only_an_empty_ledger_opens(club):
    grant(club, club.ann, 2)
    with refused("line-has-history"):
        open_with(club, club.ann)
