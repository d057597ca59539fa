import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from campaigns.actions.battles import army_corrections
from campaigns.actions.ledger import corrections
from campaigns.management.demo.play import reloaded
from campaigns.management.demo.season import play_demo
from campaigns.models import Ambush, Campaign, Envelope, LedgerEntry, Levy, Mustering, Participant, Result, Warlord
from campaigns.queries.ledger.audit import audit
from tests.cast import FRENCH_AMBUSH, outcome


@pytest.fixture
def season(club):
    """Battle 1 was amended, and Bleddyn fell in it. Battle 2 is revealed, and Ann has sealed for battle 3."""
    battle = club.fight(club.ann, club.bob).battle
    report = outcome(fates=("field", "killed"))
    corrections.amend_result(by=club.olive, battle=battle, report=report, reason="He fell.", version=battle.stamp)
    club.reveal(club.arrange(club.cat, club.olive), FRENCH_AMBUSH)
    club.seal(club.arrange(club.ann, club.bob), 0, FRENCH_AMBUSH)
    return club.campaign


def standing():
    return LedgerEntry.objects.filter(reverses=None, reversal=None)


def participant(number):
    return Participant.objects.filter(battle__number=number, index=0)


def other_levy():
    levy = participant(2).get().levy
    participant(2).update(levy=levy | {"faces": [str(int(face) % 5 + 1) for face in levy["faces"]]})


PLANTED = {
    "“honor” is recorded as 99": lambda: participant(1).update(honor=99),
    "“outcome” is recorded as 'win', but the result gives 'draw'": lambda: Result.objects.filter(current=True).update(
        data=outcome(None, fates=("field", "killed")).as_json()
    ),
    "“captor” is recorded as None": lambda: Participant.objects.update(captor=None),
    "has no current result": lambda: Result.objects.update(current=False),
    "which the records do not give": lambda: standing().update(earned=F("earned") + 1),
    "The honor account lacks": lambda: LedgerEntry.objects.filter(cause="death").delete(),
    "does not undo what it reverses": lambda: LedgerEntry.objects.exclude(reverses=None).update(spend=0),
    "not from its battle’s current result": lambda: standing().update(result=None),
    "later than its last": lambda: Campaign.objects.update(moments=0),
    "Odo has rank 4, but the honor account gives 3": lambda: Warlord.objects.filter(name="Odo").update(rank=4),
    "Whether Bleddyn lives": lambda: Warlord.objects.update(fell_in=None),
    "has no seed": lambda: Levy.objects.filter(warlord__name="Odo").delete(),
    "fails the check of its receipt": lambda: Envelope.objects.update(salt="0" * 32),
    "no orders behind it": lambda: Envelope.objects.update(sealed=None),
    "fails: The opened orders match the check code": lambda: participant(2).update(fingerprint="0" * 64),
    "fails: The army revealed is": lambda: participant(2).update(
        army={"stands": {"warlord": 1, "knights": 5}, "dismounted": {}}
    ),
    "not legal (under-minimum)": lambda: participant(2).update(
        army={"stands": {"warlord": 1}, "dismounted": {}}, mended=True
    ),
    "troops of an ambush do not match": lambda: Ambush.objects.update(stands=4),
    "place of an ambush does not match": lambda: Ambush.objects.update(cover="light", place="The wood"),
    "fails: The seed": other_levy,
    "fails the check of its total": lambda: Envelope.objects.update(points=F("points") + 100),
    "Whether the levy is rolled": lambda: Mustering.objects.filter(participant__in=participant(2)).update(
        is_current=False
    ),
    "These rules have no stance": lambda: participant(1).update(stance="siege"),
    "missing or malformed": lambda: Result.objects.update(data={}),
}


@pytest.mark.parametrize("told", PLANTED)
def test_a_planted_mismatch_is_caught(season, told):
    assert audit(season) == []
    PLANTED[told]()
    assert told in "\n".join(audit(season))


def test_a_mended_list_is_no_mismatch(club, battle):
    fight = club.reveal(battle, FRENCH_AMBUSH)
    stands = {"warlord": 1, "knights": 3}
    army_corrections.mend_list(
        by=club.olive,
        participant=fight.participants[0],
        stands=stands,
        dismounted={},
        reason="No figures",
        version=fight.battle.stamp,
    )
    assert reloaded(battle).participants[0].mended
    assert audit(club.campaign) == []


def test_the_demo_is_sound_and_takes_a_fixed_number_of_queries(db, django_assert_max_num_queries):
    demo = play_demo(players=7, rounds=4, seed=3)
    # Seven of these are for each batch of 200 battles, and the rest are made once.
    with django_assert_max_num_queries(36):
        assert audit(demo) == []
    fought = demo.battles.filter(status="confirmed")
    assert fought.filter(participants__index=3).count() == fought.exclude(played_on=None).count() == 1


def test_the_command_exits_1_and_names_the_campaign(season, capsys):
    call_command("audit")
    assert "1 campaign: no mismatch" in capsys.readouterr().out
    Warlord.objects.filter(name="Odo").update(esteem=2)
    with pytest.raises(CommandError, match="1 mismatch") as failed:
        call_command("audit")
    assert failed.value.returncode == 1
    assert capsys.readouterr().out == "the-marches: Odo has esteem 2, but the honor account gives 0.\n"
