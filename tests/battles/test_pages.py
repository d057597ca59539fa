"""The battle and season pages, where the browser tests do not reach."""

import pytest
from django.core.cache import caches
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns.actions.seats import links, players
from campaigns.management.demo.play import reloaded
from campaigns.pictures.arms import arms_svg
from tests.cast import FRENCH_AMBUSH, FRENCH_RAID, Club, envelope, levy_by, outcome, signed_in
from tests.pages import submissions

RAID = {"stance": "raid", "version": 0, "knights": 4, "spearmen": 4}


def orders_url(battle):
    return f"{battle.get_absolute_url()}s/0/orders/"


def test_the_server_refuses_an_illegal_list_and_keeps_it_on_the_page(club, battle):
    club.roll(battle, 0)
    page = signed_in(club.ann).post(orders_url(battle), RAID | {"do": "seal", "knights": 19})
    assert "You may have at most 18 Knights; you have 19." in page.text
    assert 'name="knights" value="19"' in page.text
    assert not reloaded(battle).participants[0].is_sealed


def test_an_older_tab_meets_a_conflict_and_can_then_replace_on_purpose(club, battle):
    ann = signed_in(club.ann)
    club.roll(battle, 0, [3, 3, 3])
    club.seal(battle, 0)
    page = ann.post(orders_url(battle), RAID | {"do": "seal", "archers": 4})
    assert "You sealed other orders" in page.text
    assert envelope(club.ann, battle, 0).sealed == FRENCH_RAID
    ann.post(orders_url(battle), submissions(page.text, orders_url(battle))[-1].data)
    assert envelope(club.ann, battle, 0).sealed.stands["archers"] == 4
    club.seal(battle, 1)
    assert "Both sides have been revealed" in ann.post(orders_url(battle), RAID | {"do": "seal"}, follow=True).text


def test_one_tap_on_an_untouched_list_follows_his_last_army(club):
    club.fight(club.ann, club.bob)
    battle = club.arrange(club.ann, club.cat)
    club.roll(battle, 0, [1, 1, 1])
    signed_in(club.ann).post(orders_url(battle), {"stance": "raid", "version": 0, "knights": 3, "do": "fill"})
    assert envelope(club.ann, battle, 0).draft.stands["spearmen"] >= 4


def test_a_weak_baron_is_told_why_he_cannot_probe_before_he_picks(club, battle):
    club.roll(battle, 0, [1, 1, 1])
    page = signed_in(club.ann).get(battle.get_absolute_url()).text
    assert "A probe needs 15 AP, for 6 Knights, 2 Spearmen and 1 Crossbowmen" in page
    assert "Choose probe" not in page


@pytest.mark.parametrize(("method", "typed"), [("cards", ""), ("table-cards", "a, joker K"), ("table-dice", "1 1 5")])
def test_the_other_levies_show_their_odds_and_then_their_faces(db, rules, method, typed):
    club = Club(rules=levy_by(rules, method))
    ann = signed_in(club.ann)
    url = club.arrange(club.ann, club.bob).get_absolute_url()
    assert "Show the odds" in ann.get(url).text
    if typed:
        refusal = ann.post(f"{url}s/0/roll/", {"typed": "1 2 77"}).text
        assert "“77” is not on a" in refusal
        assert 'value="1 2 77"' in refusal
    page = ann.post(f"{url}s/0/roll/", {"typed": typed}, follow=True).text
    assert ("You have 18 AP" if typed else 'aria-label="The card ') in page
    assert ('class="face"' in signed_in(club.bob).get(url).text) == bool(typed)


def test_the_poll_says_no_change_until_the_other_seals(club, battle, client, django_assert_num_queries):
    url = f"/poll/{reloaded(battle).battle.stamp}/"
    club.roll(battle, 1)
    with django_assert_num_queries(1):
        assert client.get(url).status_code == 204
    club.seal(battle, 1)
    assert client.get(url)["HX-Refresh"] == "true"


def test_names_stay_text(club):
    olive = signed_in(club.olive)
    page = olive.post(f"{club.url}players/", {"names": "Guy d'Athée & Sons\nBolesław\n=1+1\n<b>"}).text
    (checked,) = submissions(page, f"{club.url}players/")
    olive.post(checked.url, checked.data)
    for shown in (page, olive.get(f"{club.url}desk/").text, olive.get(f"{club.url}chronicle/?show=all").text):
        # Django and Jinja escape an apostrophe differently.
        escaped = shown.replace("&#x27;", "&#39;")
        assert all(name in escaped for name in ("Guy d&#39;Athée &amp; Sons", "Bolesław", "=1+1", "&lt;b&gt;"))


def test_opening_a_link_spends_nothing_and_a_lost_answer_can_be_asked_for_again(club):
    [(seat, token)] = links.invite(by=club.olive, seats=players.add_players(by=club.olive, names=["Dan"]))
    url = f"/link/{token}/"
    phone = Client()
    Client().get(url)
    phone.get(url)
    before = phone.cookies["csrftoken"].value
    phone.post(url)
    phone.cookies.clear()
    assert phone.get(url).status_code == 404
    phone.cookies["csrftoken"] = before
    assert phone.post(url).url == f"{club.url}p/{seat.number}/warlord/"
    assert phone.get(club.url).status_code == 200


def test_a_deadline_in_the_hour_that_the_clocks_skip_is_refused(db):
    club = Club(time_zone="Europe/London")
    client = signed_in(club.olive)
    [form] = submissions(client.get(f"{club.url}rounds/new/").text, f"{club.url}rounds/new/")
    page = client.post(form.url, form.data | {"orders_due": "2099-03-29T01:30"})
    assert "may not exist" in page.text


def test_query_counts_do_not_grow_with_the_campaign(club, battle):
    olive, ann = signed_in(club.olive), signed_in(club.ann)
    fought = club.fight(club.olive, club.cat).battle.get_absolute_url()
    club.roll(battle, 0)
    ann.post(orders_url(battle), {"do": "choose", "stance": "raid"})
    pages = [(ann, url) for url in ("/", battle.get_absolute_url(), orders_url(battle), fought)]
    pages += [(olive, f"{club.url}{path}/") for path in ("desk", "players", "battles")]

    def counts():
        found = []
        for client, url in pages:
            caches["template_fragments"].clear()
            with CaptureQueriesContext(connection) as captured:
                assert client.get(url).status_code == 200
            found.append(len(captured))
        return found

    before = counts()
    for name in "DEFG":
        newcomer = club.seat(name)
        club.fight(newcomer, club.cat)
        club.arrange(newcomer, club.ann)
    assert counts() == before
    assert max(before) <= 10


def test_a_battle_that_was_told_before_follows_its_warlords(club):
    url = club.fight(club.ann, club.bob, outcome(deeds=({"knights": 1}, {}))).battle.get_absolute_url()
    cat = signed_in(club.cat)
    assert "The Baron broke" in cat.get(url).text
    club.campaign.warlords.filter(name="Amaury").update(pronoun="she")
    assert "The Baroness broke" in cat.get(url).text
    club.campaign.warlords.filter(name="Amaury").update(name="Adela")
    assert "Amaury" not in cat.get(url).text
    old_arms = arms_svg(club.warlord(club.ann).arms)
    assert old_arms in cat.get(url).text
    club.campaign.warlords.filter(name="Adela").update(arms=club.warlord(club.cat).arms)
    assert old_arms not in cat.get(url).text


def test_the_armies_are_shared_between_viewers_only_once_the_result_counts(club, battle):
    club.reveal(battle, FRENCH_AMBUSH)
    url = battle.get_absolute_url()
    ann = signed_in(club.ann)
    bob = signed_in(club.bob)
    assert "still secret" in ann.get(url).text
    assert "still secret" not in bob.get(url).text
    club.report(battle)
    assert "still secret" in ann.get(url).text
    assert "still secret" not in bob.get(url).text
    club.confirm(battle)
    assert "Never sprung" in ann.get(url).text
    assert "Never sprung" in bob.get(url).text
