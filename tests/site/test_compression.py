import gzip

from tests.cast import signed_in
from tests.photos import samples

GZIP = {"Accept-Encoding": "gzip, deflate"}


def test_a_page_is_compressed_only_for_a_browser_that_asks(client, db):
    plain, packed = client.get("/rules/"), client.get("/rules/", headers=GZIP)
    assert "Content-Encoding" not in plain
    assert gzip.decompress(packed.content) == plain.content
    assert int(packed["Content-Length"]) == len(packed.content) < len(plain.content) / 3
    assert all("Accept-Encoding" in page["Vary"] for page in (plain, packed))


def test_the_size_of_a_page_varies_so_that_it_gives_no_secret_away(client, db):
    assert len({len(client.get("/rules/", headers=GZIP).content) for _ in range(8)}) > 1


def test_a_download_is_compressed_whole(club):
    olive, url = signed_in(club.olive), f"{club.url}downloads/chronicle.html"
    plain = olive.get(url).getvalue()
    packed = olive.get(url, headers=GZIP)
    assert b"The Marches" in plain
    assert gzip.decompress(packed.getvalue()) == plain


def test_a_picture_is_sent_as_it_is(club):
    photo = samples.post(club.ann, "The ford")
    picture = signed_in(club.ann).get(f"{club.url}pictures/{photo.picture.key}/small.webp", headers=GZIP)
    assert picture.content.startswith(b"RIFF")
