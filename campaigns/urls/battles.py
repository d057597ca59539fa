from django.urls import path

from campaigns.urls._prefixes import BATTLE, CAMPAIGN, PARTICIPANT
from campaigns.views.battles import army_corrections, manage, page, phone_return, proof, setup, shared_phone

urlpatterns = [
    path("poll/<slug:stamp>/", page.poll, name="poll"),
    path(BATTLE, page.battle, name="battle"),
    path(f"{PARTICIPANT}act-for/", page.act_for, name="act_for"),
    path(f"{PARTICIPANT}mend-levy/", army_corrections.mend_levy, name="mend_levy"),
    path(f"{PARTICIPANT}mend-list/", army_corrections.mend_list, name="mend_list"),
    path(f"{BATTLE}accept/", page.answer_challenge, {"accept": True}, name="accept_challenge"),
    path(f"{BATTLE}decline/", page.answer_challenge, {"accept": False}, name="decline_challenge"),
    path(f"{BATTLE}manage/", manage.manage, name="manage_battle"),
    path(f"{BATTLE}call-off/", manage.call_off, name="call_off"),
    path(f"{BATTLE}forfeit/", manage.forfeit, name="forfeit"),
    path(f"{BATTLE}drop/", manage.drop, name="drop_warlord"),
    path(f"{BATTLE}proof/", proof.proof, name="proof"),
    path(f"{CAMPAIGN}battles/new/", setup.arrange, name="arrange"),
    path(f"{CAMPAIGN}challenge/", setup.challenge, name="challenge"),
    path(f"{BATTLE}pass/", shared_phone.pass_phone, name="pass_phone"),
    path(f"{BATTLE}pass/ambushes/", shared_phone.guest_ambushes, name="guest_ambushes"),
    path(f"{BATTLE}pass/confirm/", shared_phone.guest_confirm, name="guest_confirm"),
    path("take-back/", phone_return.take_back, name="take_back"),
    path(f"{CAMPAIGN}pin/", shared_phone.pin, name="pin"),
]
