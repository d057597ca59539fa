"""Whatever is done or refused in a season, the books agree."""

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import invariant, run_state_machine_as_test

from campaigns.models import Battle, LandEvent, LedgerEntry, Participant
from campaigns.models.battles import UNSETTLED
from campaigns.models.ledger import not_reversed
from campaigns.queries.ledger.audit import audit
from campaigns.queries.standings import standings
from campaigns.rules.orders import levy
from tests.realm.cast import land_of
from tests.trust.random_seasons import Seasons

WANTED = {"battle", "death", "purchase", "opening", "allied", "recorded", "exchange", "scenario"}


def assert_standings_agree(campaign, participants):
    entries = list(not_reversed(LedgerEntry.objects.all()))
    confirmed = [participant for participant in participants if participant.battle.status == "confirmed"]
    for row in standings(campaign):
        own = [entry for entry in entries if entry.seat_id == row.record.seat]
        fought = [participant for participant in confirmed if participant.seat_id == row.record.seat]
        openings = [entry.opening for entry in own if entry.cause == "opening"]
        won_in_battle = sum(entry.earned for entry in own if entry.cause == "battle")
        esteem_bought = sum(entry.item == "esteem" for entry in own)
        assert row.record.all_earned == sum(entry.earned for entry in own)
        assert row.record.purse == sum(entry.spend for entry in own)
        assert won_in_battle == sum(participant.honor for participant in fought)
        assert row.record.battles == len(fought) + sum(each.wins + each.draws + each.losses for each in openings)
        assert row.warlord.generation - 1 == sum(participant.fate == "killed" for participant in fought)
        assert row.warlord.esteem == esteem_bought + sum(each.estate.esteem for each in openings)


def assert_points_follow_the_levy(rules, participant):
    household = rules.household(participant.estate.rank, participant.estate.esteem)
    raised = household + levy.vassals(rules.levy, participant.levy["faces"])
    change = participant.points_change
    assert raised + change <= participant.points <= raised + max(change, 0)


def what_happened():
    """The causes of honor that a correction undid, and the rarer kinds of event."""
    confirmed = Battle.objects.filter(status="confirmed")
    rarer = {
        "allied": Participant.objects.filter(index=2, battle__in=confirmed).exclude(opened=""),
        "recorded": confirmed.exclude(played_on=None),
        "scenario": confirmed.filter(scenario__isnull=False),
        "exchange": LandEvent.objects.filter(kind="exchange"),
    }
    undone = LedgerEntry.objects.exclude(reverses=None).values_list("cause", flat=True)
    return {*undone, *(kind for kind, rows in rarer.items() if rows.exists())}


class AuditedSeasons(Seasons):
    # In any run so far.
    happened = set()

    @invariant()
    def everything_agrees(self):
        campaign = self.club.campaign
        assert audit(campaign) == []
        participants = list(Participant.objects.select_related("battle"))
        assert_standings_agree(campaign, participants)
        for participant in participants:
            if participant.levy:
                assert_points_follow_the_levy(campaign.rules, participant)
        land = land_of(self.club)
        assert all(land.castle_of(player.seat.number) for player in self.players)
        mustered = Participant.objects.filter(mustering__is_current=True)
        assert not mustered.exclude(battle__status__in=UNSETTLED).exists()

    def begin_the_next_season(self):
        super().begin_the_next_season()
        self.happened.update(what_happened())


@pytest.mark.long
@pytest.mark.django_db
def test_the_ledger_ranks_households_and_standings_always_agree():
    run_state_machine_as_test(
        AuditedSeasons, settings=settings(max_examples=17, stateful_step_count=30, phases=[Phase.generate])
    )
    assert AuditedSeasons.happened >= WANTED, "too tame to prove much"
