from campaigns.rules.ledger import Cause, Posting, debts


def test_a_warlord_dies_owing_what_his_last_battle_left_him_and_his_heir_takes_it_on():
    postings = [
        Posting(1, 7, Cause.PURCHASE, 0, -10),
        Posting(2, 7, Cause.DEATH, 0, 0),
        # A correction enters the battle's honor after the death that it leaves standing.
        Posting(2, 7, Cause.BATTLE, 4, 4),
        Posting(3, 7, Cause.BYE, 5, 5),
        Posting(3, 8, Cause.BYE, 5, 5),
    ]
    assert debts(postings) == {(7, 2): 6, (7, None): 1, (8, None): 0}
