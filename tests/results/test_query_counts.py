"""The pages of a result take few queries, whatever the report claims."""

from campaigns.management.demo.play import reloaded
from campaigns.queries.results.recorded_games import lineup_code
from campaigns.queries.results.report_summary import report_summary
from tests.cast import FRENCH_AMBUSH, outcome, signed_in


def test_every_claim_on_an_ambush_is_read_in_one_query(club, django_assert_num_queries):
    battle = club.reveal(club.arrange(club.ann, club.cat), FRENCH_AMBUSH, FRENCH_AMBUSH).battle
    sprung = {"units": 1, "ambushes": 1}
    club.report(battle, outcome(deeds=(sprung, sprung)), springs=[(0, 1)])
    fight = reloaded(battle)
    # The revisions, the tally and the ambushes.
    with django_assert_num_queries(3):
        assert report_summary(club.cat, fight).claim.is_plain


def test_recording_an_arranged_battle_loads_it_once(club, battle, django_assert_max_num_queries):
    ann = signed_in(club.ann)
    url = f"{club.url}record/{lineup_code(reloaded(battle).warlords_by_side)}/"
    ann.get(url)
    with django_assert_max_num_queries(6):
        assert ann.get(url).status_code == 200
