from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.rules import pairing
from campaigns.rules.orders import army, fill, legality, levy
from campaigns.rules.orders.army import Hidden, Orders
from campaigns.rules.orders.domain import Domain, Kind
from campaigns.rules.orders.stance import Muster
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebooks.shipped import shipped_rules

RULES = shipped_rules()


@st.composite
def small_domains(draw):
    troops = [
        {
            "key": "warlord",
            "name": "Warlord",
            "kind": "warlord",
            "cost": draw(st.sampled_from([0, 2])),
            "min": 1,
            "max": 1,
        }
    ]
    for number in range(draw(st.integers(1, 3))):
        kind, least = draw(st.sampled_from(list(Kind)[1:])), draw(st.integers(0, 3))
        least *= kind not in (Kind.LEADER, Kind.HERO)
        cost, most = draw(st.sampled_from([0, 0.5, 1, 2, 7])), least + draw(st.integers(0, 3))
        troops.append({"key": f"t{number}", "name": "T", "kind": kind, "cost": cost, "min": least, "max": most})
    return Domain(key="d", name="D", personalities=draw(st.integers(1, 3)), troops=troops)


@st.composite
def attempts(draw, domains):
    domain = draw(domains)
    terms = draw(
        st.sampled_from(Muster(RULES, domain, draw(st.integers(0, 130)) * 50, draw(st.integers(1, 6))).choices)
    )
    keys = st.sampled_from(list(domain.by_key))
    counts = st.dictionaries(keys, st.integers(0, 22))
    ambushes = draw(st.lists(st.builds(Hidden, keys, st.integers(0, 5)), max_size=4))
    return terms, Orders(terms.stance.key, draw(counts), draw(counts), tuple(ambushes))


@settings(max_examples=300)
@given(attempts(small_domains()))
def test_one_tap_finds_an_army_exactly_when_a_search_of_them_all_does(attempt):
    terms, chosen = attempt
    every = product(*(range(troop.max + 1) for troop in terms.domain.troops))
    armies = (Orders(chosen.stance, dict(zip(terms.domain.by_key, counts, strict=True))) for counts in every)
    if any(not legality.problems(terms, orders) for orders in armies):
        assert not legality.problems(terms, fill.fill(terms, chosen))
    else:
        with pytest.raises(Refusal):
            fill.fill(terms, chosen)


@settings(max_examples=300)
@given(attempts(st.sampled_from(RULES.domains)).filter(lambda attempt: not attempt[0].closed))
def test_one_tap_is_legal_keeps_a_legal_choice_and_wastes_nothing(attempt):
    terms, chosen = attempt
    filled = fill.fill(terms, chosen)
    assert not legality.problems(terms, filled)
    wanted = {key: max(least, chosen.stands.get(key, 0)) for key, least in terms.minimums.items()}
    if not legality.problems(terms, Orders(chosen.stance, wanted)):
        assert all(filled.stands.get(key, 0) >= count for key, count in wanted.items())
    for troop in terms.domain.troops:
        more = Orders(chosen.stance, {**filled.stands, troop.key: filled.stands.get(troop.key, 0) + 1})
        assert not troop.cost or legality.problems(terms, more)


@given(st.sampled_from(RULES.domains), st.integers(14, 65), st.integers(0, 999))
def test_the_house_and_the_deadline_give_legal_orders(domain, ap, seed):
    muster = Muster(RULES, domain, ap * 100, 3)
    for orders in (fill.house_orders(muster, Random(seed)), fill.default_orders(muster, {})):
        assert not legality.problems(muster.terms(orders.stance), orders)


@st.composite
def attempts_with_stands_owned(draw, domains):
    terms, chosen = draw(attempts(domains).filter(lambda attempt: not attempt[0].closed))
    owned = draw(st.dictionaries(st.sampled_from(list(terms.domain.by_key)[1:]), st.integers(0, 9)))
    return terms.muster.owning(owned).terms(chosen.stance), chosen


ANY_DOMAIN = small_domains() | st.sampled_from(RULES.domains)


@settings(max_examples=300)
@given(attempts_with_stands_owned(ANY_DOMAIN))
def test_one_tap_lacks_only_compulsory_stands_and_leaves_none_that_he_could_field(attempt):
    terms, chosen = attempt
    lacking = terms.muster.lacking
    filled = fill.fill(terms, chosen, chosen.dismounted)
    assert not legality.problems(terms, filled)
    assert lacking(filled.stands) == lacking(fill.start(terms, chosen.stands).stands) == lacking(terms.minimums)
    for troop in terms.domain.troops:
        more = {**filled.stands, troop.key: filled.stands.get(troop.key, 0) + 1}
        is_wanted = troop.cost and troop.kind != Kind.HERO
        assert not is_wanted or troop.key in lacking(more) or legality.problems(terms, Orders(chosen.stance, more))


@given(attempts_with_stands_owned(ANY_DOMAIN))
def test_the_stands_that_he_owns_never_change_what_is_legal(attempt):
    terms, chosen = attempt
    unlimited = terms.muster.owning({}).terms(chosen.stance)
    for orders in (chosen, fill.fill(unlimited, chosen)):
        assert legality.problems(terms, orders) == legality.problems(unlimited, orders)


@settings(max_examples=200)
@given(attempts_with_stands_owned(ANY_DOMAIN))
def test_a_deadline_keeps_within_his_stands_if_any_stance_does_and_lays_no_ambush(attempt):
    terms, chosen = attempt
    muster = terms.muster
    orders = fill.default_orders(muster, chosen.stands)
    assert not legality.problems(muster.terms(orders.stance), orders)
    assert not orders.ambushes
    assert bool(muster.lacking(orders.stands)) == all(muster.lacking(each.minimums) for each in muster.open_choices)


@settings(max_examples=300)
@given(attempts_with_stands_owned(ANY_DOMAIN), st.integers(1, 4))
def test_one_tap_lays_every_ambush_that_the_stance_and_the_army_allow(attempt, unit_size):
    terms, chosen = attempt
    rules = RULES.model_copy(update={"options": RULES.options.model_copy(update={"unit_size": unit_size})})
    terms = replace(terms.muster, rules=rules).terms(chosen.stance)
    assert not legality.problems(terms, fill.fill(terms, chosen))
    filled = fill.fill(terms, replace(chosen, ambushes=()))
    units = sum(army.most_units(rules, filled.stands.get(troop.key, 0)) for troop in terms.ambush_troops)
    assert not legality.problems(terms, filled)
    assert len(filled.ambushes) == min(terms.ambush_limit, units)


@settings(max_examples=200)
@given(attempts_with_stands_owned(st.sampled_from(RULES.domains)))
def test_a_second_tap_keeps_the_ambushes_of_the_first(attempt):
    terms, chosen = attempt
    filled = fill.fill(terms, chosen)
    assert fill.fill(terms, filled).ambushes[: len(filled.ambushes)] == filled.ambushes


def test_one_tap_keeps_his_ambush_and_buys_the_troops_for_it():
    raid = Muster(RULES, RULES.domain("feudal-french"), 1400, 3).terms("raid")
    filled = fill.fill(raid, Orders("raid", {}, ambushes=(Hidden("archers", 5),)))
    assert (filled.ambushes[0], len(filled.ambushes)) == (Hidden("archers", 5), 3)


def test_a_probe_brings_skirmishers_for_its_ambush_though_his_last_army_had_none():
    probe = Muster(RULES, RULES.domain("scots"), 2000, 3).terms("probe")
    filled = fill.fill(probe, Orders("probe", {}), {"schiltron-spearmen": 32})
    assert [probe.domain.by_key[hidden.troop].name for hidden in filled.ambushes] == ["Ettrick Archers"]


def test_a_roster_is_trimmed_in_proportion_when_the_household_shrinks():
    trimmed = fill.trimmed(RULES.domain("feudal-french"), 1100, {"knights": 6, "spearmen": 6, "gone": 2})
    assert trimmed == {"knights": 4, "spearmen": 3}


def test_the_odds_are_those_of_counting_every_throw_and_every_hand():
    cards = RULES.levy.model_copy(update={"method": "cards"})
    for rules, draws in ((RULES.levy, product("12345", repeat=3)), (cards, combinations(levy.DECK, 3))):
        ways = Counter(levy.vassals(rules, faces) for faces in draws)
        assert levy.odds(rules, 3) == {total: Fraction(count, ways.total()) for total, count in ways.items()}


def test_seeds_give_each_face_its_share_and_never_a_card_too_many():
    faces = Counter(face for seed in range(2000) for face in levy.roll(RULES.levy, str(seed), 5))
    assert sorted(faces) == list("12345")
    assert all(1850 < count < 2150 for count in faces.values())
    assert sorted(levy.roll(RULES.levy.model_copy(update={"method": "cards"}), "s", 54)) == sorted(levy.DECK)


def play_rounds(method, players, rounds):
    chance, met, byes = Random(players), {seat: Counter() for seat in range(players)}, Counter()
    for _ in range(rounds):
        entrants = [pairing.Entrant(s, chance.randint(3, 5), chance.randrange(90), byes[s], met[s]) for s in met]
        proposed = pairing.pair(method, entrants, chance)
        seated = [seat for pair in proposed.pairs for seat in pair] + [proposed.bye] * (players % 2)
        assert sorted(seated) == list(range(players))
        for a, b in proposed.pairs:
            met[a][b] += 1
            met[b][a] += 1
        byes.update([proposed.bye] * (players % 2))
        assert max(byes[seat] for seat in met) - min(byes[seat] for seat in met) <= 1
    return met


@pytest.mark.parametrize("players", range(2, 14))
def test_all_play_all_meets_everyone_once(players):
    met = play_rounds("all-play-all", players, players - 1 + players % 2)
    assert all(sorted(met[seat].elements()) == [other for other in met if other != seat] for seat in met)


@pytest.mark.parametrize("method", pairing.METHODS)
def test_no_one_has_a_second_bye_before_all_have_had_one(method):
    assert all(opponents.total() == 8 for opponents in play_rounds(method, 5, 10).values())


def test_matching_avoids_a_wide_gap_first_then_a_rematch_then_pairs_like_rank_then_like_honor():
    def pairs(*entrants):
        return pairing.pair("matched", entrants, Random(0)).pairs

    entrant = pairing.Entrant
    assert pairs(entrant(1, 3, 0), entrant(2, 3, 50), entrant(3, 3, 2), entrant(4, 3, 48)) == [(1, 3), (2, 4)]
    assert pairs(entrant(1, 3, 0), entrant(2, 3, 50), entrant(3, 4, 2), entrant(4, 4, 48)) == [(1, 2), (3, 4)]
    rivals = entrant(1, 3, 0, met=Counter([2])), entrant(2, 3, 50, met=Counter([1]))
    assert pairs(*rivals, entrant(3, 4, 2), entrant(4, 4, 48)) == [(1, 3), (2, 4)]
    assert pairs(*rivals, entrant(3, 5, 2), entrant(4, 5, 48)) == [(1, 2), (3, 4)]


def test_the_bye_goes_to_the_foot_of_the_table_not_to_a_leader_who_has_no_equal():
    entrants = [pairing.Entrant(1, 5, 90), pairing.Entrant(2, 3, 20), pairing.Entrant(3, 3, 5)]
    assert pairing.pair("matched", entrants, Random(0)).bye == 3


def test_a_king_with_equals_takes_the_bye_before_one_of_them_meets_a_baron():
    entrants = [pairing.Entrant(seat, rank, seat) for seat, rank in enumerate([5, 5, 5, 3, 3])]
    assert pairing.pair("matched", entrants, Random(0)) == pairing.Pairings([(1, 2), (3, 4)], bye=0)
