import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.db import connection, transaction
from django.test import Client

from campaigns import ambient
from campaigns.actions.accounts import email
from campaigns.actions.deadlines import scheduling
from campaigns.actions.seats import status
from campaigns.management.demo.play import reloaded
from campaigns.models import Campaign, Notice, User, Warlord
from campaigns.notifications import outbox
from tests.cast import FRENCH_AMBUSH, signed_in
from tests.hosting.deadlines import due_in
from tests.servers import eventually

DUE = [("ann", "Your orders are due"), ("bob", "Your orders are due")]
REMINDED = [("ann", "Reminder"), ("bob", "Reminder")]


def sent(postbox, **later):
    with ambient.scripted(1, ambient.now() + timedelta(**later)):
        outbox.send_due()
    return postbox.take()


def verify(name):
    user = User.objects.get(email=f"{name}@example.org")
    email.verify(user=user, code=email.code_for(user))


def test_each_stage_of_a_battle_is_told_once(addressed, postbox, battle):
    assert sent(postbox) == DUE
    assert sent(postbox, days=9) == []
    addressed.reveal(battle)
    assert sent(postbox) == [("ann", "Revealed"), ("bob", "Revealed")]
    addressed.report(battle)
    assert sent(postbox) == [("bob", "Please confirm the result")]
    assert not Notice.objects.exists()


def test_only_the_late_are_reminded_and_the_reminder_follows_the_deadline(addressed, postbox, battle):
    due_in(addressed, battle, days=3)
    assert sent(postbox) == DUE
    addressed.seal(battle, 0)
    due_in(addressed, battle, days=6)
    assert sent(postbox, days=4) == []
    assert sent(postbox, days=5, minutes=1) == [("bob", "Reminder")]
    assert sent(postbox, days=5, hours=9) == []


def test_a_deadline_that_moves_after_its_reminder_gets_another(addressed, postbox, battle):
    due_in(addressed, battle, hours=3)
    assert sent(postbox) == DUE
    scheduling.postpone_battle(by=addressed.olive, battle=battle, days=3, version=reloaded(battle).battle.stamp)
    assert sent(postbox, days=2) == []
    assert sent(postbox, days=3) == REMINDED
    due_in(addressed, battle, hours=3)
    assert sent(postbox) == REMINDED
    assert sent(postbox, hours=1) == []


def test_an_address_that_is_added_or_corrected_after_the_round_opens_is_reminded(club, postbox, battle):
    due_in(club, battle, days=3)
    assert sent(postbox) == []
    for name in ("anm", "ann"):
        signed_in(club.ann).post("/account/mail/", {"email": f"{name}@example.org", "wants_mail": "on"})
        postbox.read(f"{name}@example.org", "Your code")
        assert sent(postbox, days=2, hours=1) == [(name, "Reminder")]
    assert sent(postbox, days=2, hours=2) == []


def test_a_reminder_that_could_not_be_sent_waits_if_its_deadline_is_put_off(addressed, postbox, battle):
    due_in(addressed, battle, days=3)
    assert sent(postbox) == DUE
    postbox.reply = "451 Try later"
    sent(postbox, days=2, hours=1)
    postbox.reply = "250 OK"
    due_in(addressed, battle, days=6)
    assert sent(postbox, days=2, hours=2) == []
    assert sent(postbox, days=5, hours=1) == REMINDED


def test_a_deadline_within_the_day_brings_one_mail(addressed, postbox, battle):
    due_in(addressed, battle, hours=3)
    assert sent(postbox) == DUE


def test_mail_that_no_longer_matters_is_dropped(addressed, postbox):
    addressed.fight(addressed.ann, addressed.bob)
    assert sent(postbox) == []
    assert not Notice.objects.exists()


def test_a_write_that_is_rolled_back_sends_nothing(addressed, postbox):
    with transaction.atomic():
        addressed.arrange(addressed.ann, addressed.bob)
        transaction.set_rollback(True)
    assert sent(postbox) == []


def test_the_former_holder_of_a_seat_gets_nothing(addressed, postbox, battle):
    status.reissue_seat(by=addressed.olive, seat=addressed.ann.seat, tenure=1)
    assert sent(postbox) == DUE[1:]


def test_a_refused_mail_is_tried_again_after_longer_and_longer_pauses(addressed, postbox, battle):
    postbox.reply = "451 Try later"
    assert sent(postbox) == sent(postbox, minutes=3) == []
    postbox.reply = "250 OK"
    assert sent(postbox, minutes=6) == []
    assert sent(postbox, minutes=8) == DUE


def test_a_mail_is_given_up_in_the_end(addressed, postbox, battle):
    postbox.reply = "451 Try later"
    for attempt in range(outbox.MOST_ATTEMPTS):
        sent(postbox, days=2 * attempt)
    assert not Notice.objects.filter(kind="orders").exists()


@pytest.mark.django_db(transaction=True)
def test_workers_that_send_at_once_send_each_mail_once(addressed, postbox, battle):
    def work(_):
        outbox.send_due()
        connection.close()

    with ThreadPoolExecutor(5) as pool:
        list(pool.map(work, range(5)))
    assert postbox.take() == DUE
    due_in(addressed, battle, hours=3)
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(work, range(5)))
    assert postbox.take() == REMINDED


def test_a_mail_tells_nothing_of_the_sealed_orders_of_another(addressed, postbox):
    def reminder(sealed):
        with transaction.atomic():
            battle = addressed.arrange(addressed.ann, addressed.bob)
            addressed.seal(battle, 0, sealed)
            outbox.send_due()
            transaction.set_rollback(True)
        letter = postbox.letters.pop()
        return [header for header in letter.items() if header[0] not in ("Date", "Message-ID")], letter.get_content()

    assert reminder(None) == reminder(FRENCH_AMBUSH)


def test_names_stay_text(addressed, postbox, battle):
    Warlord.objects.filter(name="Amaury").update(name="Guy d'Athée & <b>Bolesław")
    Campaign.objects.update(name="Marches\r\nBcc: cat@example.org")
    outbox.send_due()
    letter = postbox.letters[0]
    assert letter["Subject"].endswith("Guy d'Athée & <b>Bolesław against Bleddyn (Marches Bcc: cat@example.org)")
    assert "Bcc" not in letter
    assert "Guy d'Athée & <b>Bolesław" in letter.get_content()


def test_the_link_in_a_mail_stops_mail_with_no_sign_in(addressed, postbox, battle):
    outbox.send_due()
    letter, stranger = postbox.letters[0], Client(enforce_csrf_checks=True)
    stop = letter["List-Unsubscribe"].strip(" <>")
    assert stop in letter.get_content()
    assert "Stop the mail" in stranger.get(stop).text
    assert stranger.post(stop.replace("/link/", "/link/1")).status_code == 404
    assert not User.objects.filter(wants_mail=False).exists()
    stranger.post(stop, {"List-Unsubscribe": "One-Click"})
    assert User.objects.get(wants_mail=False).email == letter["To"]
    postbox.take()
    addressed.reveal(battle)
    assert len(sent(postbox)) == 1


def test_a_password_is_reset_by_mail_once(db, postbox, client):
    account = {"username": "hugh", "password1": "a long password", "email": "hugh@example.org"}
    hugh = Client()
    hugh.post("/accounts/signup/", account)
    hugh.post("/account/mail/verify/", {"code": re.search(r"\d{6}", postbox.read("hugh@example.org", "Your code"))[0]})
    for address in ("nobody@example.org", "Hugh@example.org"):
        assert "Look in your mail" in client.post("/accounts/password/reset/", {"email": address}, follow=True).text
    link = re.search(r"http://\S+", eventually(lambda: postbox.letters)[0].get_content())[0]
    form = {"password1": "another password", "password2": "another password"}
    client.post(client.get(link).url, form)
    assert "hugh" in client.get("/account/").text
    assert User.objects.get().check_password("another password")
    assert "has been used" in Client().get(link).text
    assert len(postbox.letters) == 1


def test_a_former_address_cannot_reset_the_password(addressed, postbox, client):
    verify("ann")
    client.post("/accounts/password/reset/", {"email": "ann@example.org"})
    link = re.search(r"http://\S+", eventually(lambda: postbox.letters)[0].get_content())[0]
    signed_in(addressed.ann).post("/account/mail/", {"email": ""})
    assert "has been used" in client.get(link).text


def test_a_reset_link_that_went_to_an_unverified_address_is_refused(addressed, client):
    ann = User.objects.get(email="ann@example.org")
    link = f"/accounts/password/reset/key/{user_pk_to_url_str(ann)}-{default_token_generator.make_token(ann)}/"
    assert "has been used" in client.get(link).text
    verify("ann")
    assert client.get(link).status_code == 302


def test_codes_can_be_neither_guessed_nor_showered_on_an_address(addressed, postbox):
    ann = signed_in(addressed.ann)
    answers = [ann.post("/account/mail/code/", follow=True).text for _ in range(6)]
    assert ["Too many codes" in answer for answer in answers] == [False] * 5 + [True]
    codes = {re.search(r"\d{6}", postbox.read("ann@example.org", "Your code"))[0] for _ in range(5)}
    for _ in range(10):
        assert "not the code" in ann.post("/account/mail/verify/", {"code": "1"}).text
    assert "Too many wrong codes" in ann.post("/account/mail/verify/", {"code": codes.pop()}).text


def test_a_silent_mail_server_does_not_hold_up_a_password_reset(addressed, settings, client, monkeypatch):
    verify("ann")
    monkeypatch.setattr(outbox, "ASIDE_PAUSES", [0])
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_PORT, began = silent.getsockname()[1], time.monotonic()
        assert client.post("/accounts/password/reset/", {"email": "ann@example.org"}).status_code == 302
        assert time.monotonic() - began < settings.EMAIL_TIMEOUT / 4
        silent.settimeout(30)
        silent.accept()[0].close()
