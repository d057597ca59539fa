"""An army that he can field: the stands that he owns, the domain's troops, and a rank before the roll."""

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.actions.deadlines import expiry
from campaigns.actions.rulebooks import revise_rules
from campaigns.actions.seats import status
from campaigns.actions.transaction import writing
from campaigns.actions.warlords import editing
from campaigns.management.demo.play import reloaded
from campaigns.templating.orders import affordable_rank
from tests.cast import envelope, grant, outcome, signed_in
from tests.rulebooks.test_editor import Fields, submit
from tests.rulebooks.test_rulesets import edited


def own(club, viewer, **stands):
    warlord = club.warlord(viewer)
    editing.save_owned_stands(by=viewer, warlord=warlord, stands=stands, version=warlord.owned_version)


def stands_page(club, viewer, query=""):
    return signed_in(viewer).get(f"{club.warlord(club.ann).get_absolute_url()}stands/{query}")


def filled(club, battle, stance):
    club.roll(battle, 0, [5, 5, 5])
    client = signed_in(club.ann)
    url = reverse("orders", args=[club.campaign.slug, battle.number, 0])
    return client.post(url, {"stance": stance, "do": "fill", "version": 0})


def test_he_records_his_stands_and_a_blank_is_no_limit(club, battle):
    answer = signed_in(club.ann).post(
        f"{club.warlord(club.ann).get_absolute_url()}stands/?battle={battle.number}",
        Fields(stands_page(club, club.ann)).data | {"owned.knights": "4", "owned.archers": "0"},
    )
    assert answer.url == battle.get_absolute_url()
    assert club.warlord(club.ann).owned == {"knights": 4, "archers": 0}
    assert Fields(stands_page(club, club.ann)).data["owned.archers"] == "0"
    submit(stands_page(club, club.ann, "?battle=x"), values={"owned.knights": ""})
    assert club.warlord(club.ann).owned == {"archers": 0}


def test_a_bad_count_is_told_and_what_he_typed_is_kept(club):
    answer = submit(stands_page(club, club.ann), values={"owned.knights": "-1", "owned.archers": "3"})
    assert "errorlist" in answer.text
    assert (Fields(answer).data["owned.archers"], club.warlord(club.ann).owned) == ("3", {})


def test_a_double_press_is_no_error_and_a_stale_tab_is_told_once(club):
    page = stands_page(club, club.ann)
    assert [submit(page, values={"owned.knights": "4"}).status_code for _ in range(2)] == [302, 302]
    stale = submit(page, values={"owned.knights": "9"})
    assert "changed after you opened" in stale.text
    assert club.warlord(club.ann).owned == {"knights": 4}
    submit(stale)
    assert club.warlord(club.ann).owned == {"knights": 9}


def test_not_even_an_organizer_reads_or_sets_them(club):
    assert stands_page(club, club.olive).status_code == stands_page(club, club.bob).status_code == 403
    with pytest.raises(PermissionDenied):
        editing.save_owned_stands(by=club.olive, warlord=club.warlord(club.ann), stands={}, version="")


def test_they_outlast_a_change_of_rules_but_not_of_domain(club, rules):
    own(club, club.ann, knights=4, archers=2)
    revise_rules(by=club.olive, rules=edited(rules, domains__0__troops__7=...), version=1)
    own(club, club.ann, knights=5)
    warlord = club.warlord(club.ann)
    assert warlord.owned == {"knights": 5, "archers": 2}
    editing.change_warlord(by=club.ann, warlord=warlord, name=warlord.name, motivation="heroic", domain="scots")
    assert club.warlord(club.ann).owned == {}


def test_fill_keeps_within_them_and_lays_a_raids_ambushes(club, battle):
    own(club, club.ann, knights=3, archers=0)
    page = filled(club, battle, "raid").text
    draft = envelope(club.ann, battle, 0).draft
    assert (draft.stands["knights"], "archers" in draft.stands, len(draft.ambushes)) == (3, False, 3)
    assert "You own 3" in page
    assert "You lack" not in page


def test_the_builder_says_which_stands_he_lacks_and_he_may_still_seal(club, battle):
    own(club, club.ann, knights=4)
    page = filled(club, battle, "probe")
    assert "You lack 2 stands of Knights, which a probe must bring." in page.text
    assert submit(page, "seal").status_code == 302
    assert reloaded(battle).participants[0].is_sealed


def test_his_heir_keeps_them(club):
    own(club, club.bob, teulu=2)
    club.fight(club.ann, club.bob, outcome(fates=("field", "killed")))
    heir = club.warlord(club.bob)
    assert (heir.generation, heir.owned) == (2, {"teulu": 2})


def test_a_stranger_who_takes_his_seat_does_not(club):
    own(club, club.bob, teulu=2)
    status.vacate(club.fresh(club.bob).seat)
    assert club.warlord(club.bob).owned == {}


def test_a_deadline_seals_an_army_that_he_owns(club, battle):
    own(club, club.ann, knights=3)
    club.roll(battle, 0, [5, 5, 5])
    club.seal(battle, 1)
    with writing(club.olive) as act:
        fight = act.fight(battle)
        expiry._seal_for(act, fight, fight.participants[0])
    sealed = reloaded(battle).participants[0]
    assert (sealed.stance, sealed.orders.stands["knights"]) == ("raid", 3)


def test_choosing_a_domain_shows_its_troops(club, client):
    editing_page = signed_in(club.bob).get(f"{club.warlord(club.bob).get_absolute_url()}edit/").text
    solo_page = client.get(reverse("solo")).text
    assert '<details data-key="welsh" open>' in editing_page
    assert '<details data-key="feudal-french" open>' in solo_page
    assert all("Turkoman Horse Archers" in page for page in (editing_page, solo_page))


def test_before_the_roll_he_is_told_of_a_rank_that_he_can_afford(club, battle):
    def card(viewer):
        return signed_in(viewer).get(battle.get_absolute_url()).text

    grant(club, club.ann, 29)
    assert "Buy it first" not in card(club.ann)
    grant(club, club.ann, 1)
    assert "The rank of Duke costs 30 honor" in card(club.ann)
    assert "Buy it first" not in card(club.bob) + card(club.olive)
    advance = f"{club.warlord(club.ann).get_absolute_url()}advance/?battle={battle.number}"
    assert advance in card(club.ann)
    assert "Back to the battle" in signed_in(club.ann).post(advance, {"item": "rank", "level": 4}, follow=True).text
    assert "Buy it first" not in card(club.ann)


def test_the_offer_of_a_rank_takes_one_query(club, battle):
    viewer, participant = club.fresh(club.ann), reloaded(battle).participants[0]
    with CaptureQueriesContext(connection) as queries:
        affordable_rank(viewer, participant)
    assert len(queries) == 1
