"""Starting positions."""

import re
from dataclasses import replace

from campaigns.actions.ledger.opening import correct_opening, open_line
from campaigns.actions.transaction import writing
from campaigns.management.demo.play import reloaded
from campaigns.queries.ledger.audit import audit
from campaigns.queries.ledger.events import opening_entry
from campaigns.queries.standings import standings
from campaigns.rules.ledger import OpeningPosition
from campaigns.rules.warlords.advancement import Estate
from tests.cast import buy, grant, outcome, refused, signed_in, told
from tests.exports import exported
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


def correct(club, viewer, position, **options):
    version = str(opening_entry(viewer.seat).pk)
    correct_opening(by=club.olive, seat=viewer.seat, position=position, reason="Misread.", version=version, **options)


def seen(response):
    return re.search(r'name="seen" value="(\w+)"', response.text)[1]


def test_a_correction_undoes_what_can_no_longer_be_afforded_and_marks_later_battles(club):
    open_with(club, club.ann, replace(VETERAN, estate=Estate(3), purse=30))
    buy(club, club.ann, "rank")
    battle = club.fight(club.ann, club.bob).battle
    correct(club, club.ann, OpeningPosition(Estate(3, esteem=2), earned=10, purse=10, wins=1))
    for campaign in (club.campaign, imported(exported(club.campaign)).campaign):
        assert position_of(campaign, "Ann") == OpeningPosition(Estate(3, esteem=2), earned=16, purse=16, wins=2)
        assert not audit(campaign)
    assert len(reloaded(battle).battle.mark_events) == 1


def test_a_corrected_estate_reaches_his_heir(club):
    open_with(club, club.bob, replace(VETERAN, estate=Estate(3)))
    club.fight(club.ann, club.bob, outcome(fates=("field", "killed")))
    correct(club, club.bob, replace(VETERAN, estate=Estate(4)))
    correct(club, club.bob, replace(VETERAN, estate=Estate(5, esteem=3)))
    assert club.warlord(club.bob).estate == Estate(4, esteem=3)
    assert not audit(club.campaign)


def test_the_page_previews_a_correction_and_makes_it_once(club):
    open_with(club, club.ann)
    olive = signed_in(club.olive)
    url = f"{club.url}p/2/opening/"
    assert url in olive.get(f"{club.url}p/2/").text
    data = olive.get(url).context["form"].initial | {"earned": 44, "wins": 4, "reason": "Misread."}
    data = {name: value for name, value in data.items() if value is not None}
    preview = olive.post(url, data)
    assert "40 → <b>44</b>" in preview.text
    assert position_of(club.campaign, "Ann") == VETERAN
    assert olive.post(url, data | {"seen": seen(preview)}).status_code == 302
    assert "corrected since you opened" in olive.post(url, data | {"seen": seen(preview)}).text
    assert position_of(club.campaign, "Ann") == replace(VETERAN, earned=44, wins=4)
    assert "4–1–2" in olive.get(club.warlord(club.ann).get_absolute_url()).text


def test_a_line_with_no_opening_has_none_to_correct(club):
    olive = signed_in(club.olive)
    assert "opening/" not in olive.get(f"{club.url}p/2/").text
    assert "has no starting position" in olive.get(f"{club.url}p/2/opening/", follow=True).text


def test_a_grant_can_change_the_score_and_the_purse_separately(club):
    grant(club, club.ann, 10, purse=0)
    grant(club, club.ann, 0, purse=6)
    buy(club, club.ann, "esteem")
    grant(club, club.ann, 2, purse=-3)
    for campaign in (club.campaign, imported(exported(club.campaign)).campaign):
        assert position_of(campaign, "Ann") == OpeningPosition(Estate(3), earned=12, purse=3)
        assert not audit(campaign)
    assert "Olive granted Ann 2 honor earned and took 3 honor to spend from Ann: Why not." in told(club)
    with refused("no-honor"):
        grant(club, club.ann, 0, purse=0)
