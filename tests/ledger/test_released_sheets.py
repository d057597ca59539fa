"""The CSV files keep the columns and the statuses that clubs' own spreadsheets rely on."""

from campaigns.actions.ledger.corrections import void_result
from campaigns.queries.transfer.spreadsheets import battle_rows, ledger_rows, standings_rows
from tests.cast import stamp

STANDINGS = (
    "Place,Warlord,Player,Status,Domain,Motivation,Honor earned,Battles fought,Wins,Draws,Losses,Holds,"
    "Honor to spend,Rank,Esteem,Combat,Initiative,Personal combat"
)
BATTLES = (
    "Battle,Round,Status,Settled (UTC),Warlord,Player,Opponent,Outcome,Fate,Turns played,Turns completed,Held,Honor,"
    "Stance,Points raised,Points fielded,Army"
)
LEDGER = "Entry,Made (UTC),Round,Battle,Player,For,Honor earned,Honor to spend,Reverses entry,Correction"


def test_the_columns_stay_in_their_places(club):
    for rows, released in ((standings_rows, STANDINGS), (battle_rows, BATTLES), (ledger_rows, LEDGER)):
        columns = released.split(",")
        assert next(rows(club.campaign))[: len(columns)] == columns


def test_a_cancelled_result_is_still_void(club):
    battle = club.fight(club.ann, club.bob).battle
    void_result(by=club.olive, battle=battle, reason="Wrong table.", version=stamp(battle))
    assert [row[2] for row in battle_rows(club.campaign)] == ["Status", "Void", "Void"]
