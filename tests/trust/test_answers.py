"""The walks prove nothing if an answer outlives what it rested on."""

import pytest

from campaigns import ambient
from campaigns.models import Campaign, Seat, Warlord
from tests.cast import Club
from tests.trust.answers import Answers

QUESTIONS = {
    "seats": lambda: list(Seat.objects.all()),
    "seats by warlord": lambda: Seat.objects.filter(warlords__name="Odo").count(),
    "name": lambda: Campaign.objects.get().name,
    "stamp": lambda: Campaign.objects.get().stamp,
    "chance": lambda: ambient.chance().random(),
}


def sent(answers):
    asked = set()
    with answers.as_things_stand() as answer:
        for question, ask in QUESTIONS.items():
            answer(question, lambda question=question, ask=ask: (asked.add(question), ask()))
    return asked


@pytest.mark.parametrize(
    ("model", "change", "again"),
    [
        (Seat, {"tenure": 2}, {"seats", "seats by warlord"}),
        (Warlord, {"biography": "Bold."}, {"seats by warlord"}),
        (Campaign, {"public": True}, {"name", "stamp"}),
        (Campaign, {"stamp": "another"}, {"stamp"}),
        (Campaign, {"moments": 9}, set()),
    ],
)
def test_a_question_is_asked_again_once_anything_that_it_read_has_changed(script, model, change, again):
    Club()
    answers = Answers()
    assert sent(answers) == QUESTIONS.keys()
    model.objects.update(**change)
    assert sent(answers) == again | {"chance"}
