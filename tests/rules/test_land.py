"""Worked examples of the realm. Its fiefs lie in a row, so that fief 3 is next to 2 and 4."""

import pytest

from campaigns.rules.realm.events import Bestowed, Claimant, Contested, Exchanged, Rose, Settled
from campaigns.rules.realm.geography import Fief, Geography
from campaigns.rules.realm.holdings import battle_titles, fiefs_that_count, lasting_spoils
from campaigns.rules.realm.land import replay
from campaigns.rules.realm.spoils import Spoils, spoils_of
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.text.spoils import battle_sentences

RAID, PROBE, INVADE = Spoils
ANN, BOB, CAT, DAN = 1, 2, 3, 4
NAMES = {ANN: "Amaury", BOB: "Bleddyn", CAT: "Conan"}


def won(seat, spoils, honor=6, held=False):
    return Claimant(seat, honor, held, spoils, lost=False)


def lost(seat, held=False):
    return Claimant(seat, 2, held, None, lost=True)


class Story:
    """Ann's castle is the first fief and Bob's the last. Each event's method returns its moment."""

    def __init__(self, size=9, seats=(ANN, BOB), bobs=()):
        fiefs = [Fief(number=number, name=f"F{number}", x=number * 10, y=0) for number in range(1, size + 1)]
        self.geography = Geography(width=200, height=10, fiefs=fiefs)
        self.events = []
        for seat in seats:
            self.add(Settled, seat=seat)
        for fief in bobs:
            self.add(Bestowed, seat=BOB, fief=fief)

    def add(self, kind, **values):
        moment = max((event.moment for event in self.events), default=0) + 1
        self.events.append(kind(moment=moment, round=1, **values))
        return moment

    def battle(self, *claimants):
        return self.add(Contested, claimants=claimants)

    def void(self, moment):
        self.events = [event for event in self.events if event.moment != moment]

    @property
    def land(self):
        return replay(self.geography, self.events)

    def of(self, seat):
        return self.land.fiefs_of(seat)

    @property
    def burned(self):
        return [fief for fief, holding in self.land.holdings.items() if holding.is_burned]

    def told(self, battle, winners=()):
        changes = [change for change in self.land.changes if change.battle == battle]
        return " ".join(battle_sentences(self.geography, changes, NAMES, winners))


def test_each_player_starts_with_a_castle_far_from_the_others():
    land = Story(seats=(ANN, BOB, CAT)).land
    assert [land.castle_of(seat) for seat in (ANN, BOB, CAT)] == [1, 9, 5]
    assert fiefs_that_count(land.holdings) == {ANN: 1, BOB: 1, CAT: 1}


@pytest.mark.parametrize("spoils", Spoils)
def test_a_castle_is_never_lost_or_burned(spoils):
    story = Story(size=2)
    battle = story.battle(won(ANN, spoils), lost(BOB))
    assert (story.of(BOB), story.burned) == ([2], [])
    assert story.told(battle, [ANN]) == "Nothing was left for Amaury to take or burn."


def test_with_nothing_unheld_the_largest_holder_cedes_a_latecomers_castle():
    story = Story(size=5, bobs=(3, 4))
    story.add(Rose, seat=ANN)
    story.add(Settled, seat=CAT)
    assert (story.of(ANN), story.land.castle_of(CAT), story.of(BOB)) == ([1, 2], 3, [4, 5])


def test_burned_fiefs_do_not_make_the_largest_holder():
    story = Story(size=5, bobs=(3, 4))
    story.add(Rose, seat=ANN)
    story.battle(won(ANN, RAID), lost(BOB))
    story.battle(won(ANN, RAID), lost(BOB))
    story.add(Settled, seat=CAT)
    assert story.land.castle_of(CAT) == 2


def test_a_latecomer_goes_without_where_every_fief_is_a_castle():
    assert Story(size=2, seats=(ANN, BOB, CAT)).of(CAT) == []


def test_each_purchase_brings_the_nearest_unheld_fief_while_any_remain():
    story = Story(size=4)
    story.add(Rose, seat=BOB)
    assert story.of(BOB) == [3, 4]
    story.add(Rose, seat=BOB)
    story.add(Rose, seat=ANN)
    assert (story.of(ANN), story.of(BOB)) == ([1], [2, 3, 4])


def test_a_raid_burns_the_nearest_fief_which_does_not_count_until_its_holder_next_holds():
    story = Story(bobs=(6, 7))
    raid = story.battle(won(ANN, RAID), lost(BOB, held=True))
    assert (story.burned, story.of(BOB), fiefs_that_count(story.land.holdings)[BOB]) == ([6], [6, 7, 9], 2)
    assert story.told(raid) == "Amaury burned F6, a fief of Bleddyn."
    story.battle(won(ANN, RAID), lost(BOB))
    assert story.burned == [6, 7]
    defeat = story.battle(won(ANN, PROBE), lost(BOB, held=True))
    assert story.burned == []
    assert story.told(defeat).endswith("Bleddyn held in the battle, and so put out the fires in F6 and F7.")


def test_a_probe_takes_an_unheld_fief_or_when_none_remain_a_losers():
    story = Story(size=5, bobs=(2, 3))
    story.battle(won(ANN, PROBE), lost(BOB))
    assert story.of(ANN) == [1, 4]
    story.battle(won(ANN, PROBE), lost(BOB))
    assert story.of(ANN) == [1, 2, 4]


@pytest.mark.parametrize(("bobs", "taken"), [((5, 7, 8), [5, 7]), ((7,), [2, 7]), ((), [2, 3])])
def test_an_invasion_takes_two_fiefs_the_losers_first(bobs, taken):
    story = Story(bobs=bobs)
    story.battle(won(ANN, INVADE), lost(BOB))
    assert story.of(ANN) == [1, *taken]


def test_where_too_few_can_be_had_he_gets_what_there_is():
    story = Story(size=3)
    battle = story.battle(won(ANN, INVADE), lost(BOB))
    assert story.told(battle, [ANN]) == "Amaury took F2, which no one held."


def test_a_tie_goes_to_the_lowest_number():
    story = Story(seats=(ANN, BOB, CAT))
    story.battle(won(CAT, PROBE), lost(BOB))
    assert story.of(CAT) == [4, 5]


@pytest.mark.parametrize(("honors", "holder"), [((5, 9), CAT), ((9, 5), ANN), ((5, 5), ANN)])
def test_allies_take_their_spoils_in_turn_most_honor_first(honors, holder):
    story = Story(seats=(ANN, BOB, CAT), bobs=(8,))
    story.battle(won(ANN, INVADE, honors[0]), won(CAT, INVADE, honors[1]), lost(BOB))
    assert story.land.holdings[8].holder == holder


def test_each_ally_takes_the_spoils_of_his_own_stance_from_any_loser():
    story = Story(seats=(ANN, BOB, CAT, DAN), bobs=(8,))
    story.battle(won(ANN, RAID), won(CAT, PROBE), lost(DAN), lost(BOB))
    assert (story.burned, story.of(CAT)) == ([8], [4, 5])


def test_a_house_warlord_has_no_land_to_lose():
    story = Story(bobs=(2,))
    story.battle(won(ANN, RAID))
    story.battle(won(ANN, INVADE))
    assert (story.burned, story.of(ANN)) == ([], [1, 3, 4])


def test_a_draw_moves_nothing():
    story = Story(bobs=(8,))
    before = story.land.holdings
    story.battle(Claimant(ANN, 3, True, None, lost=False), Claimant(BOB, 3, True, None, lost=False))
    assert story.land.holdings == before


def test_taking_a_fief_puts_out_its_fire():
    story = Story(bobs=(7, 8))
    story.battle(won(ANN, RAID), lost(BOB))
    invasion = story.battle(won(ANN, INVADE), lost(BOB))
    assert (story.burned, story.told(invasion)) == ([], "Amaury took F7 and F8 from Bleddyn.")


def test_an_exchange_picks_another_that_the_same_spoils_allow_and_renames_the_battle():
    story = Story(bobs=(6, 7, 8))
    raid = story.battle(won(ANN, RAID), lost(BOB))
    assert story.land.alternatives(ANN, raid, 6) == [7, 8]
    assert story.land.alternatives(BOB, raid, 6) == []
    story.add(Exchanged, seat=ANN, battle=raid, returned=6, fief=8)
    assert story.burned == [8]
    assert battle_titles(story.geography, story.land.changes) == {raid: "The raid on F8"}


def test_an_invader_cannot_exchange_a_losers_fief_for_an_unheld_one():
    story = Story(bobs=(7,))
    invasion = story.battle(won(ANN, INVADE), lost(BOB))
    assert story.land.alternatives(ANN, invasion, 7) == []
    assert story.land.alternatives(ANN, invasion, 2) == [6, 8, 3, 5, 4]


def test_an_exchange_goes_by_the_land_at_that_time():
    story = Story()
    probe = story.battle(won(ANN, PROBE), lost(BOB))
    story.add(Rose, seat=BOB)
    assert story.land.alternatives(ANN, probe, 2) == [3, 4, 5, 6, 7]


def test_a_fief_that_is_no_longer_as_he_left_it_cannot_be_exchanged():
    story = Story(seats=(ANN, BOB, CAT))
    probe = story.battle(won(ANN, PROBE), lost(BOB))
    story.add(Bestowed, seat=BOB, fief=2)
    assert story.land.alternatives(ANN, probe, 2) == []


@pytest.mark.parametrize(("has_held_since", "burned"), [(False, [6]), (True, [])])
def test_a_fief_goes_back_burning_unless_its_holder_has_held_since(has_held_since, burned):
    story = Story(bobs=(6, 7, 8))
    story.battle(won(ANN, RAID), lost(BOB))
    invasion = story.battle(won(ANN, INVADE), lost(BOB))
    story.battle(lost(BOB, held=has_held_since))
    story.add(Exchanged, seat=ANN, battle=invasion, returned=6, fief=8)
    assert (story.of(BOB), story.burned) == ([6, 9], burned)


def test_an_exchange_leaves_an_allys_spoils_alone():
    story = Story(size=11, seats=(ANN, BOB, CAT), bobs=(8, 9, 10))
    battle = story.battle(won(ANN, RAID, honor=9), won(CAT, INVADE), lost(BOB))
    story.add(Exchanged, seat=CAT, battle=battle, returned=8, fief=10)
    spoils = lasting_spoils(story.land.changes)[battle]
    assert [(change.by, change.fief) for change in spoils] == [(ANN, 8), (CAT, 10), (CAT, 9)]


def test_an_exchange_lapses_if_a_correction_makes_it_impossible():
    story = Story()
    purchase = story.add(Rose, seat=ANN)
    probe = story.battle(won(ANN, PROBE), lost(BOB))
    story.add(Exchanged, seat=ANN, battle=probe, returned=3, fief=7)
    assert story.of(ANN) == [1, 2, 7]
    story.void(purchase)
    assert story.of(ANN) == [1, 2]


def test_a_voided_battle_returns_its_fiefs_to_their_earlier_holder():
    story = Story(bobs=(7, 8))
    story.void(story.battle(won(ANN, INVADE), lost(BOB)))
    assert story.of(BOB) == [7, 8, 9]


def test_a_grant_takes_no_castle_but_can_move_one():
    story = Story()
    story.add(Bestowed, seat=ANN, fief=9)
    story.add(Bestowed, seat=ANN, fief=4, as_castle=True)
    story.add(Bestowed, seat=None, fief=5, as_castle=True)
    assert {fief for fief, holding in story.land.holdings.items() if holding.is_castle} == {4, 9}
    assert (story.of(ANN), story.of(BOB)) == ([4], [9])


def test_a_stance_of_the_organizers_own_has_the_spoils_of_its_size():
    rules = shipped_rules()
    renamed = [stance.model_copy(update={"key": f"own-{stance.key}"}) for stance in rules.stances]
    rules = rules.model_copy(update={"stances": renamed})
    assert [spoils_of(rules, f"own-{spoils}") for spoils in Spoils] == list(Spoils)
