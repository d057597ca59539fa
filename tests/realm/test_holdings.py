import pytest

from campaigns.actions.ledger.corrections import void_result
from campaigns.models import Battle, Realm
from campaigns.queries.realm.events import replayed
from tests.cast import buy, grant, stamp
from tests.realm.cast import give_realm, land_of

pytestmark = pytest.mark.django_db


def test_a_voided_battle_gives_its_fief_back(club):
    give_realm(club)
    grant(club, club.bob, 100)
    buy(club, club.bob, "esteem")
    before = land_of(club).holdings
    battle = club.fight(club.ann, club.bob).battle
    assert land_of(club).holdings != before
    assert Battle.objects.get().name.startswith("The ")
    assert land_of(club).holdings == replayed(Realm.objects.get()).holdings

    void_result(by=club.olive, battle=battle, reason="Wrong table", version=stamp(battle))

    assert land_of(club).holdings == before
    assert Battle.objects.get().name == ""
