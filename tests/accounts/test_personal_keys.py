import math
from itertools import pairwise

import pytest

from campaigns.rules.personal_keys import LENGTH, WORDS, key_digest, new_key, read_key
from campaigns.rules.refusal import Refusal

KEY = "apple river stone otter lamp zoo"


def test_a_key_has_at_least_50_bits():
    assert len(set(WORDS)) == len(WORDS)
    assert LENGTH * math.log2(len(WORDS)) >= 50
    keys = [new_key().split() for _ in range(5000)]
    assert {len(key) for key in keys} == {LENGTH}
    assert {word for key in keys for word in key} == set(WORDS)


def test_words_are_short_and_none_begins_another():
    assert all(word.isalpha() and word.islower() and len(word) <= 8 for word in WORDS)
    assert not [word for word, following in pairwise(sorted(WORDS)) if following.startswith(word)]


@pytest.mark.parametrize(
    "typed",
    [
        " Apple  RIVER\tstone otter lamp zoo.",
        "apple-river_stone, otter/lamp·zoo",
        "AppleRiverStoneOtterLampZoo",
        "1. apple 2. river 3. stone 4. ot ter 5. lamp 6. zoo",
    ],
)
def test_case_spacing_and_separators_do_not_matter(typed):
    assert read_key(typed) == KEY


@pytest.mark.parametrize(
    ("typed", "message"),
    [(KEY.replace("otter", "oter"), "“oter”. Did you mean “otter”"), ("apple river", "you typed 2"), ("!", "typed 0")],
)
def test_a_slip_is_named(typed, message):
    with pytest.raises(Refusal, match=message):
        read_key(typed)


def test_the_hash_of_a_key_never_changes():
    assert key_digest(KEY) == "8b30ce67bdbafb712a7924703658419b119b46fe758f33c230c411f8ae87eabd"
