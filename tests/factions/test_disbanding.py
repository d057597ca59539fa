"""A disbanded faction stays on the battles that were fought for it."""

from campaigns.actions.factions.enlisting import choose_faction
from campaigns.actions.factions.naming import abolish_factions, name_factions
from campaigns.queries.ledger.audit import audit
from tests.cast import signed_in
from tests.exports import exported
from tests.factions.cast import LANCASTER, YORK, take_sides
from tests.transfer.seasons import imported


def test_past_battles_keep_the_mark_and_those_ahead_lose_it(club):
    take_sides(club)
    fought = club.fight(club.ann, club.bob).battle
    ahead = club.arrange(club.ann, club.cat)
    abolish_factions(by=club.olive)
    assert not list(audit(club.campaign))
    name_factions(by=club.olive, factions=[YORK._replace(name="Tudor"), LANCASTER], players_choose=True)
    client = signed_in(club.ann)
    assert "</i>York" in client.get(fought.get_absolute_url()).text
    for url in (ahead.get_absolute_url(), f"{club.url}factions/"):
        assert "</i>York" not in client.get(url).text
    for number in (1, 2):
        choose_faction(by=club.ann, number=number)
    assert not list(audit(club.campaign))


def test_an_export_carries_disbanded_factions(club):
    take_sides(club)
    club.fight(club.ann, club.bob)
    abolish_factions(by=club.olive)
    copy = imported(exported(club.campaign)).campaign
    assert not copy.has_factions
    assert [each.faction.name for each in copy.battles.get().participants.order_by("index")] == ["York", "Lancaster"]
    assert not list(audit(copy))
