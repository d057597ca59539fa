"""A solo campaign's front page."""


def test_the_standings_give_the_players_one_name_once(loner):
    standings = loner.client.get(loner.url).text.partition('<table class="standings">')[2].partition("</table>")[0]
    assert standings.count("Tristan") == 1


def test_it_takes_few_queries_once_its_public_parts_are_cached(loner, django_assert_max_num_queries):
    client, url = loner.client, loner.url
    client.get(url)
    with django_assert_max_num_queries(11):
        assert "The contest for the realm" in client.get(url).text
