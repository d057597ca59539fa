from functools import partial

import pytest

from campaigns.actions.battles import setup
from campaigns.actions.ledger import corrections, grants
from campaigns.actions.rounds import publishing
from campaigns.actions.rounds.publishing import Draw
from campaigns.management.demo.play import reloaded
from campaigns.models import LedgerEntry
from campaigns.queries.ledger.audit import audit
from tests.cast import FRENCH_AMBUSH, buy, grant, outcome, refused, stamp
from tests.ledger.previews import preview

GLORIOUS = outcome(deeds=({"knights": 1, "units": 5, "camps": 1}, {}))  # 16 honor
FATAL = outcome(fates=("field", "killed"))


@pytest.fixture(autouse=True)
def _the_audit_agrees(club):
    yield
    assert audit(club.campaign) == []


def amend(club, fight, report, **options):
    battle = fight.battle
    corrections.amend_result(
        by=club.olive, battle=battle, report=report, reason="Wrong.", version=stamp(battle), **options
    )


def void(club, fight):
    corrections.void_result(by=club.olive, battle=fight.battle, reason="Wrong.", version=stamp(fight.battle))


@pytest.fixture
def risen(club):
    """Ann buys a rank, and then esteem, with a result that is wrong."""
    grant(club, club.ann, 20)
    wrong = club.fight(club.ann, club.bob, GLORIOUS)
    buy(club, club.ann, "rank")
    buy(club, club.ann, "esteem")
    return wrong


def test_a_wrong_result_that_bought_a_rank_leaves_no_honor_behind_and_marks_the_later_battle(club, risen):
    later = club.fight(club.cat, club.ann)
    before = list(LedgerEntry.objects.order_by("pk").values())
    amend(club, risen, outcome())
    warlord, later = club.warlord(club.ann), reloaded(later.battle)
    assert (warlord.rank, warlord.esteem, club.honor(club.ann)) == (3, 0, (28, 28))
    assert (later.battle.status, later.participants[1].estate.rank, len(later.battle.marks)) == ("confirmed", 4, 1)
    assert list(LedgerEntry.objects.order_by("pk").values())[: len(before)] == before


def test_purchases_are_undone_newest_first_and_no_further_than_needed(club, risen):
    amend(club, risen, outcome(deeds=({"knights": 1}, {})))
    warlord = club.warlord(club.ann)
    assert (warlord.rank, warlord.esteem, club.honor(club.ann)) == (4, 0, (30, 0))


def test_a_debt_can_stand_and_survives_another_correction(club, risen):
    amend(club, risen, outcome(), as_debt=True)
    void(club, club.fight(club.cat, club.bob))
    assert (club.warlord(club.ann).rank, club.honor(club.ann)) == (4, (26, -9))


def test_the_preview_shows_the_change_and_makes_none(club, risen):
    seen = preview(club.olive, partial(amend, club, risen, outcome()))
    [ann] = [change.figures for change in seen.changes if change.player == "Ann"]
    assert ann == [("Honor earned", 36, 26), ("Honor to spend", 1, 26), ("Rank", "Duke", "Baron"), ("Esteem", 1, 0)]
    assert (club.warlord(club.ann).rank, reloaded(risen.battle).battle.marks) == (4, [])


def test_a_correction_follows_through_to_a_later_ransom_and_to_the_bye(club):
    draw = Draw([(club.ann.seat, club.bob.seat)], [club.olive.seat])
    battle = publishing.open_round(by=club.olive, number=1, draw=draw).battles.get()
    first = club.reveal(battle)
    club.report(battle)
    club.confirm(battle)
    publishing.close_round(by=club.olive, number=1)
    club.fight(club.cat, club.ann, outcome(fates=("field", "captured")))
    assert [club.honor(viewer) for viewer in (club.ann, club.cat, club.olive)] == [(6, 1), (12, 17), (4, 4)]
    void(club, first)
    assert [club.honor(viewer) for viewer in (club.ann, club.cat, club.olive)] == [(0, 0), (12, 12), (0, 0)]


def test_undoing_a_death_restores_him_with_his_heirs_battles(club):
    grant(club, club.bob, 45)
    for item in ("rank", "combat"):
        buy(club, club.bob, item)
    fatal = club.fight(club.ann, club.bob, FATAL)
    heirs = club.fight(club.bob, club.cat)
    buy(club, club.bob, "combat")
    amend(club, fatal, outcome())
    father, heirs = club.warlord(club.bob), reloaded(heirs.battle)
    assert (father.name, father.rank, father.combat, club.honor(club.bob)) == ("Bleddyn", 4, 1, (53, 18))
    assert heirs.participants[0].warlord == father
    assert "Bleddyn II fought this battle" in heirs.battle.marks[0]


def test_a_warlord_can_be_killed_off_only_if_he_has_not_fought_since(club):
    first = club.fight(club.ann, club.bob)
    second = club.fight(club.bob, club.cat)
    with pytest.raises(Exception, match="Bleddyn cannot have died here: he has fought since, in battle 2"):
        amend(club, first, FATAL)
    void(club, second)
    sealed = club.arrange(club.bob, club.olive)
    club.seal(sealed, 0)
    amend(club, first, FATAL)
    participant = reloaded(sealed).participants[0]
    assert (participant.warlord.name, participant.is_sealed, hasattr(participant, "mustering")) == (
        "Bleddyn II",
        False,
        False,
    )


def test_a_dock_undoes_what_it_makes_unaffordable_and_cannot_exceed_the_score(club, risen):
    with refused("dock-too-large"):
        grant(club, club.ann, -37)
    grant(club, club.ann, -2)
    assert (club.warlord(club.ann).esteem, club.honor(club.ann)) == (0, (34, 4))


def test_a_grant_is_entered_once_and_a_stale_correction_is_refused(club, risen):
    give = partial(grants.adjust_honor, by=club.olive, seat=club.cat.seat, honor=3, reason="Paint.", key="k")
    give()
    with refused("already-done"):
        give()
    with refused("stale"):
        corrections.void_result(by=club.olive, battle=risen.battle, reason="Wrong.", version="old")


def test_a_battle_mustered_for_at_a_rank_since_undone_is_marked(club, risen):
    battle = club.arrange(club.ann, club.cat)
    club.roll(battle, 0)
    void(club, risen)
    assert club.reveal(battle).battle.marks == ["Amaury rolled before a correction, and fights as he was then."]


def test_a_debt_that_his_heir_has_repaid_allows_no_new_one(club, risen):
    amend(club, risen, outcome(), as_debt=True)
    club.fight(club.bob, club.ann, FATAL)
    grant(club, club.ann, 6)
    earned = club.fight(club.ann, club.cat)
    buy(club, club.ann, "combat")
    void(club, earned)
    assert (club.warlord(club.ann).combat, club.honor(club.ann)[1]) == (0, 0)


def test_no_correction_takes_the_score_below_zero_or_pays_the_wrong_life(club):
    won = club.fight(club.ann, club.bob)
    grant(club, club.ann, -6)
    with refused("below-zero"):
        void(club, won)
    abandoned = club.reveal(club.arrange(club.cat, club.bob))
    setup.call_off(by=club.olive, battle=abandoned.battle, reason="Late.", version=stamp(abandoned.battle))
    club.fight(club.ann, club.bob, FATAL)
    with refused("died-since"):
        amend(club, abandoned, outcome())


def test_an_ambush_that_the_report_forgot_can_be_amended_in(club, battle):
    fight = club.reveal(battle, FRENCH_AMBUSH)
    club.report(battle)
    club.confirm(battle)
    amend(club, fight, outcome(deeds=({"units": 1, "ambushes": 1}, {})), springs=[(0, 1)])
    assert club.honor(club.ann) == (7, 7)


def test_he_cannot_be_killed_off_ahead_of_a_result_that_was_entered_later(club):
    early = club.reveal(club.arrange(club.cat, club.bob))
    setup.call_off(by=club.olive, battle=early.battle, reason="Late.", version=stamp(early.battle))
    second = club.fight(club.ann, club.bob)
    amend(club, early, outcome())
    with refused("fought-since"):
        amend(club, second, FATAL)
