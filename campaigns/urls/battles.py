from django.urls import path

from campaigns.views import deadlines, results
from campaigns.views.battles import manage as umpiring
from campaigns.views.battles import page as battles
from campaigns.views.ledger import corrections
from campaigns.views.orders import builder as orders

BATTLE = "c/<slug:slug>/b/<int:number>/"
SIDE = BATTLE + "s/<int:index>/"

urlpatterns = [
    path(BATTLE, battles.battle, name="battle"),
    path(SIDE + "orders/", orders.orders, name="orders"),
    path(SIDE + "roll/", orders.roll, name="roll"),
    path(SIDE + "act-for/", battles.act_for, name="act_for"),
    path(SIDE + "mend-levy/", corrections.mend_levy, name="mend_levy"),
    path(SIDE + "mend-list/", corrections.mend_list, name="mend_list"),
    path(BATTLE + "accept/", battles.answer_challenge, {"accept": True}, name="accept_challenge"),
    path(BATTLE + "decline/", battles.answer_challenge, {"accept": False}, name="decline_challenge"),
    path(BATTLE + "report/", results.report, name="report"),
    path(BATTLE + "confirm/", results.confirm, name="confirm"),
    path(BATTLE + "rule/", results.rule, name="rule"),
    path(BATTLE + "amend/", corrections.amend, name="amend"),
    path(BATTLE + "void/", corrections.void, name="void"),
    path(BATTLE + "manage/", umpiring.manage, name="manage_battle"),
    path(BATTLE + "deadlines/", deadlines.set_deadlines, name="deadlines"),
    path(BATTLE + "deadlines/apply/", deadlines.apply_deadline, name="apply_deadline"),
    path(BATTLE + "postpone/", deadlines.postpone, name="postpone"),
    path(BATTLE + "call-off/", umpiring.call_off, name="call_off"),
    path(BATTLE + "forfeit/", umpiring.forfeit, name="forfeit"),
    path("c/<slug:slug>/battles/", battles.battle_list, name="battles"),
    path("c/<slug:slug>/r/<int:number>/", battles.battle_list, name="round"),
]
