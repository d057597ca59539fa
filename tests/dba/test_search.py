import pytest

from campaigns.rules.dba.cases import CASES
from campaigns.text.ruling_search import search

QUESTIONS = {
    (1, 2, 3, 4, 5, 6, 7): [""],
    (1,): ["zig-zag", "sliding sideways", "can a group move diagonally?", "case 1"],
    (2,): ["pivoting", "turn on the spot"],
    (3,): ["lining up", "line up corners", "touching"],
    (4,): ["flanks", "flanking", "closing the door", "hit the flank"],
    (5,): ["backing up", "Can I back up?", "going backwards", "falling back", "retreating", "turn around", "reversing"],
    (6,): ["Kn", "3Kn", "SCh", "pursuing", "follow-up", "do my knights have to follow up", "chasing"],
    (6, 7): ["Wb", "WARBAND", "4Wb", "war bands", "warb", "warbnad"],
    (7,): [
        *("pikes vs warband", "Pk v. Wb", "Wb against spearmen", "pike versus warbands", "Sp", "Ps", "archers"),
        *("quick kill", "who kills Bd?", "auxillia", "what happens when blades lose to a warband"),
    ],
    (): ["%", "zeppelin", "12", "El"],
}


def found(question):
    return search(question, [(case.number, case.searched_text) for case in CASES])


@pytest.mark.parametrize(
    ("question", "numbers"), [(question, numbers) for numbers, asked in QUESTIONS.items() for question in asked]
)
def test_a_question_in_a_players_words_finds_its_ruling(question, numbers):
    assert tuple(found(question).rulings) == numbers
    assert not found(question).are_nearest


def test_when_no_ruling_has_every_word_the_nearest_are_offered():
    assert found("does Cv follow up").rulings == [6]
    assert found("does Cv follow up").are_nearest


@pytest.mark.parametrize("question", ["light horse", "LH", "rivers", "elephants", "Éléphant crossing"])
def test_a_clubs_own_abbreviations_are_understood_too(question):
    rulings = [("own", "2LH and El may cross a river."), ("other", "Cocked dice are rolled again.")]
    assert search(question, rulings).rulings == ["own"]
