"""A list of names and a paper campaign's sheet are uploads like any other."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.cast import signed_in


@pytest.mark.parametrize("path", ["players/", "players/paper/"])
def test_a_sheet_counts_toward_the_limit_on_uploads(club, settings, path):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"upload": "1/m/ip"}
    olive = signed_in(club.olive)

    def upload():
        return olive.post(club.url + path, {"file": SimpleUploadedFile("club.csv", b"Player\nZelda\n")}).text

    assert "Zelda" in upload()
    assert "Too many files" in upload()
