from datetime import timedelta

import pytest

from campaigns import ambient
from campaigns.actions.accounts import credentials
from campaigns.actions.battles import setup, shared_phone
from campaigns.actions.seats import links, players, status
from campaigns.actions.table_mode import taps
from campaigns.actions.warlords import editing
from campaigns.management.demo.play import reloaded
from campaigns.models import Ambush, ChronicleEntry, Seat
from campaigns.rules.table_mode.buttons import PlaceAmbush
from tests.cast import FRENCH_AMBUSH, refused, sentences, signed_in
from tests.pages import sealed_anyway
from tests.trust.routes import urls
from tests.trust.world import campaign_writes

PIN = "4071"
CODE = "2580"
RAID = {"do": "seal", "stance": "raid", "version": 0, "warlord": 1, "knights": 4}


class Phone:
    """A phone at battle 1, where both warlords are French."""

    def __init__(self, club, viewer):
        self.client = signed_in(viewer)
        self.url = f"{club.url}b/1/"

    def open(self, path=""):
        return self.client.get(self.url + path, follow=True).text

    def press(self, do, path="pass/", **fields):
        return self.client.post(self.url + path, {"do": do, "nonce": "n"} | fields, follow=True).text

    def roll(self, index):
        return self.client.post(f"{self.url}s/{index}/roll/")

    def seal(self, index):
        self.roll(index)
        url = f"{self.url}s/{index}/orders/"
        return sealed_anyway(lambda to, data: self.client.post(to, data, follow=True), url, RAID).text

    def lend(self, path="pass/"):
        return self.press("lend", path, code=CODE)

    def take_back(self, code=CODE):
        return self.client.post("/take-back/", {"code": code}, follow=True).text

    def sees_orders_of(self, index):
        url = f"{self.url}s/{index}/orders/"
        self.client.post(url, {"do": "choose", "stance": "raid"})
        return self.client.get(url).status_code == 200


@pytest.fixture
def battle(club):
    shared_phone.set_pin(by=club.cat, pin=PIN)
    return club.arrange(club.ann, club.cat)


@pytest.fixture
def ann(club, battle):
    """Ann's phone, once she has sealed on it and before Cat has taken it."""
    phone = Phone(club, club.ann)
    phone.press("start")
    assert "Before you pass it, Ann" in phone.seal(0)
    assert "Pass the phone to Cat" in phone.lend()
    return phone


@pytest.fixture
def lent(ann):
    ann.press("take", pin=PIN)
    ann.roll(1)
    assert ann.sees_orders_of(1)
    return ann


def test_two_seal_on_one_phone_and_neither_envelope_opens_again(battle, lent):
    assert not lent.sees_orders_of(0)
    lent.seal(1)
    fight = reloaded(battle)
    assert fight.battle.is_revealed
    assert [(participant.sealed_by, participant.final) for participant in fight.participants] == [("shared", True)] * 2
    assert "to Cat, to give orders. The PIN was given" in "\n".join(sentences(ChronicleEntry.objects))
    lent.take_back()
    assert lent.client.get(f"{lent.url}table/").status_code == 200


def test_a_lent_phone_offers_neither_secret_army_to_share(club, battle):
    club.seal(battle, 0)
    phone = Phone(club, club.ann)
    paths = ("", "s/0/orders/", "s/1/orders/", "proof/", "pass/")
    assert "The army of Amaury" in phone.open()
    phone.press("start")
    phone.lend()
    assert not any("The army of" in phone.open(path) for path in paths)
    phone.press("take", pin=PIN)
    phone.roll(1)
    assert phone.sees_orders_of(1)
    assert not any("The army of" in phone.open(path) for path in paths)
    phone.press("stop")
    phone.take_back()
    assert not any("The army of Conan" in phone.open(path) for path in paths)


def test_orders_sealed_earlier_become_final_and_hidden(club, battle):
    club.seal(battle, 0)
    ann = Phone(club, club.ann)
    assert ann.sees_orders_of(0)
    assert "Before you pass it" in ann.press("start")
    ann.press("stop")
    assert not ann.sees_orders_of(0)
    assert reloaded(battle).participants[0].final


def test_the_host_gets_no_look_before_he_has_sealed(club, battle):
    ann, cat = Phone(club, club.ann), Phone(club, club.cat)
    club.roll(battle, 1)
    ann.press("start")
    cat.press("agree")
    ann.lend()
    assert "Your turn, Ann" in ann.press("take", pin=PIN)
    with refused("seal-first"):
        shared_phone.hand_over(by=club.ann, battle=battle, pin=PIN)
    assert not ann.sees_orders_of(1)


def test_without_consent_there_is_no_turn(ann):
    assert "Cat must type their PIN, or agree" in ann.press("take")
    assert ann.roll(1).status_code == 403


def test_five_wrong_tries_lock_the_pin_until_he_sets_another(club, ann):
    assert "4 to 8 digits" in ann.press("take", pin="12\0")
    answers = [ann.press("take", pin=f"000{n}") for n in range(5)]
    assert "4 tries left" in answers[0]
    assert all("locked after 5 wrong tries" in answer for answer in (answers[4], ann.press("take", pin=PIN)))
    assert ann.roll(1).status_code == 403
    cat = signed_in(club.cat)
    assert "Your PIN is locked" in cat.get(f"{club.url}pin/").text
    cat.post(f"{club.url}pin/", {"pin": "86420", "again": "86420"})
    ann.press("take", pin="86420")
    assert ann.roll(1).status_code == 302


def test_a_pin_is_checked_stored_hashed_and_can_be_removed(club):
    bob = signed_in(club.bob)
    url = f"{club.url}pin/"
    seat = Seat.objects.filter(pk=club.bob.seat.pk)
    for pin, again, why in (("123", "123", "4 to 8"), ("abcd", "abcd", "4 to 8"), ("1234", "1243", "differ")):
        assert why in bob.post(url, {"pin": pin, "again": again}).text
    assert not seat.get().pin
    bob.post(url, {"pin": "90817263", "again": "90817263"})
    assert seat.get().pin
    assert "90817263" not in seat.get().pin
    bob.post(url, {"remove": ""})
    assert not seat.get().pin


def test_he_can_agree_from_his_own_device_and_take_it_back(club, ann):
    cat = Phone(club, club.cat)
    assert "Ann offers to share a phone" in cat.open("pass/")
    cat.press("agree")
    assert "has agreed on their own device" in ann.open()
    ann.press("take")
    ann.roll(1)
    assert ann.sees_orders_of(1)
    cat.press("decline")
    assert not ann.sees_orders_of(1)
    assert "Ask on their own device" in ann.open()


def test_a_request_that_was_withdrawn_cannot_be_agreed_to(club, battle, ann):
    ann.press("stop")
    assert "has been withdrawn" in Phone(club, club.cat).press("agree")
    assert not reloaded(battle).participants[1].agreed_to_share


def test_giving_the_phone_back_early_ends_his_turn(lent):
    lent.press("stop")
    assert not lent.sees_orders_of(1)
    assert "must type their PIN" in lent.press("take")


def test_consent_does_not_outlive_a_reissue(club, lent):
    club.claim(status.reissue_seat(by=club.olive, seat=club.cat.seat, tenure=club.cat.seat.tenure))
    assert not lent.sees_orders_of(1)
    assert "has no PIN" in lent.press("take", pin=PIN)


def test_consent_does_not_outlive_its_battle(club, battle, lent):
    setup.call_off(by=club.olive, battle=battle, reason="Rain.", version=reloaded(battle).battle.stamp)
    club.seal(club.arrange(club.ann, club.cat), 0)
    assert not lent.sees_orders_of(1)
    lent.url = f"{club.url}b/2/"
    lent.take_back()
    assert lent.roll(1).status_code == 403


def test_an_unclaimed_seat_needs_no_consent_on_the_record_until_it_is_claimed(club):
    (seat,) = players.add_players(by=club.olive, names=["Dai"])
    editing.create_warlord(by=club.olive, seat=seat, name="Drogo", motivation="heroic", domain="feudal-french")
    battle = setup.arrange_battle(by=club.olive, first=club.ann.seat, second=seat)
    ann = Phone(club, club.ann)
    ann.press("start")
    ann.seal(0)
    ann.lend()
    ann.press("take")
    ann.roll(1)
    assert ann.sees_orders_of(1)
    assert "No consent was asked" in reloaded(battle).battle.marks[0]
    [(_, token)] = links.invite(by=club.olive, seats=[seat])
    club.claim(token)
    assert not ann.sees_orders_of(1)


def test_only_the_two_players_can_share_a_phone(club, battle):
    assert signed_in(club.olive).post(f"{club.url}b/1/pass/", {"do": "start"}).status_code == 403


def test_after_the_reveal_his_pin_lets_him_place_and_spring_an_ambush(club, battle):
    club.reveal(battle, second=FRENCH_AMBUSH)
    ann = Phone(club, club.ann)
    path = "pass/ambushes/"
    assert "Pass this phone to Cat" in ann.open("table/")
    ann.lend(path)
    assert "2 Spearmen" not in ann.press("take", path)
    assert "2 Spearmen" in ann.press("take", path, pin=PIN)
    ann.press("place 1 1", path, cover="light", place="The orchard")
    assert "Give the phone back to Ann" in ann.open("table/")
    assert "orchard" not in ann.press("stop", path) + ann.open(path) + ann.open()
    ann.press("take", path, pin=PIN)
    ann.press("spring 1 1", path)
    assert "The orchard" in ann.take_back()
    assert Ambush.objects.get().sprung_at
    assert not reloaded(battle).participants[1].agreed_to_share


def test_a_lent_phone_opens_nothing_of_the_hosts_by_any_route(club):
    """The host is the organizer, and has an ambush and an address."""
    shared_phone.set_pin(by=club.cat, pin=PIN)
    battle = club.reveal(club.arrange(club.olive, club.cat), FRENCH_AMBUSH).battle
    taps.press(by=club.olive, battle=battle, presses=[("place", PlaceAmbush(0, 1, "light", "The orchard"))])
    phone = Phone(club, club.olive)
    assert "orchard" in phone.open()
    phone.lend("pass/ambushes/")
    phone.press("take", "pass/ambushes/", pin=PIN)
    opened = set()
    for name, url in urls(club.campaign.slug, reloaded(battle).battle, {}, seat=1).items():
        with campaign_writes() as writes:
            got = phone.client.get(url)
            posted = phone.client.post(url, {"email": "guest@example.org"})
        assert not writes, name
        assert not any(secret in got.text + posted.text for secret in ("orchard", "still secret")), name
        if got.status_code == 200 and url.startswith(("/c/", "/account")):
            opened.add(name)
    reference = {"campaign_rules", "campaign_rules_file", "campaign_umpire", "campaign_umpire_aid"}
    assert opened <= {"battle", "proof", "guest_ambushes", "guest_confirm", *reference}
    assert "Organizer’s options" not in phone.open()


def test_only_the_code_ends_a_loan_and_guessing_it_is_slowed(lent):
    for guess in range(5):
        assert "not the code that Ann chose" in lent.take_back(f"000{guess}")
    assert "too many wrong tries" in lent.take_back()
    assert lent.client.get("/account/")["Location"] == "/take-back/"


def test_taking_the_phone_back_hides_the_guests_levy(battle, lent):
    lent.take_back()
    assert lent.client.get("/account/").status_code == 200
    assert not lent.sees_orders_of(1)
    assert not reloaded(battle).participants[1].agreed_to_share


def test_a_host_who_forgets_his_code_is_not_locked_out_for_good(club, lent):
    with ambient.scripted(1, ambient.now() + timedelta(hours=13)):
        assert lent.client.get("/account/").status_code == 200
        assert not lent.sees_orders_of(1)
    assert "Give the phone back" in lent.client.post("/take-back/", {"sign-out": ""}, follow=True).text
    credentials.replace_key(user=club.ann.user)
    assert lent.client.post("/take-back/", {"sign-out": ""})["Location"] == "/accounts/login/"


def test_the_phone_can_be_taken_back_when_its_campaign_is_gone(club, lent):
    club.campaign.delete()
    lent.take_back()
    assert lent.client.get("/account/").status_code == 200


def test_a_guests_seal_sent_again_leads_on_to_the_reveal(lent):
    lent.seal(1)
    again = lent.client.post(f"{lent.url}s/1/orders/", RAID, follow=True).text
    assert "The seals are broken" in again
    assert "nothing was changed" not in again
