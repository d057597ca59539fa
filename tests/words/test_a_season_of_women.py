"""A season whose warlords are all “she” says “he” on no page and in no mail, and gives no one a man's rank."""

import re
from datetime import timedelta
from functools import cache
from html import unescape
from urllib.parse import parse_qs, urljoin, urlsplit

from django.test import Client
from django.urls import resolve

from campaigns import ambient
from campaigns.actions.battles import setup
from campaigns.actions.campaign import ending
from campaigns.actions.deadlines import scheduling
from campaigns.actions.history import posts
from campaigns.actions.results import reporting
from campaigns.actions.warlords import editing
from campaigns.management.demo.play import reloaded
from campaigns.models import User
from campaigns.notifications import outbox
from campaigns.queries.battles.fights import fights
from campaigns.queries.dispatch.cards import battle_card, dispatch_card, warlord_card
from tests.cast import Club, buy, grant, outcome, signed_in, stamp, told
from tests.factions.cast import take_sides
from tests.realm.cast import give_realm
from tests.seasons.steps import next_season
from tests.words.masculine import masculine_phrases

WOMEN = {"Odo": "Matilda", "Amaury": "Adela", "Bleddyn": "Gwenllian", "Conan": "Constance"}
MANS_RANK = re.compile(r".{0,40}(?<![\w-])(?:baron(?! or baroness)|duke|prince|king)\b.{0,30}", re.IGNORECASE)
# These tell of the ranks as the rules have them, and of no one's own. They are read only once.
ABOUT_THE_RULES = re.compile(r"rules|values|domain|calculator|umpire|guide|paper_campaign")
OWN_STORIES = ("battle", "warlord", "print_warlord", "dispatch", "edit_rules", "umpire_aid", "guide")
SPOKEN_ATTRIBUTE = re.compile(r'\b(?:aria-label|title|alt|placeholder|content|data-[\w-]+)="([^"]*)"')
PRONOUN_CHOICE = re.compile(r'<input type="radio" name="pronoun".*?</label>|<code>he</code>', re.S)


class Women(Club):
    def raise_warlord(self, viewer, name):
        domain = "welsh" if name == "Bleddyn" else "feudal-french"
        name = WOMEN.get(name, name)
        return editing.create_warlord(
            by=viewer, seat=viewer.seat, name=name, motivation="heroic", domain=domain, pronoun="she"
        )


def play_battles(club):
    """A death, a capture, a promotion, allies, a forfeit, and an organizer who decides in her own battle."""
    fell = club.fight(club.ann, club.bob, outcome(fates=("field", "killed"))).battle
    posts.write_report(by=club.ann, battle=fell, title="", text="We won.")
    grant(club, club.ann, 100)
    buy(club, club.ann, "rank")
    allied = club.arrange_allied([club.olive, club.cat], [club.bob])
    for index in range(3):
        club.seal(allied, index)
    club.report(allied, outcome(fates=("field", "field", "captured"), deeds=({}, {}, {})))
    club.confirm(allied, 2)
    own = club.reveal(club.arrange(club.olive, club.cat)).battle
    club.report(own, index=1)
    reporting.rule_result(by=club.olive, battle=own, report=outcome(turns=6), revision=1, reason="I saw it.")
    forfeited = club.arrange(club.olive, club.bob)
    setup.award_forfeit(by=club.olive, battle=forfeited, winner=0, reason="Absent.", version=stamp(forfeited))


def states(club):
    """Takes a battle between Ann and Cat through each of its states."""
    battle = setup.challenge(by=club.ann, rival=club.cat.seat)
    yield battle
    setup.answer_challenge(by=club.cat, battle=battle, accept=True)
    due = scheduling.Deadlines(orders_due=ambient.now() + timedelta(days=2), play_due=ambient.now() + timedelta(days=9))
    scheduling.set_deadlines(by=club.olive, battle=battle, deadlines=due, version=stamp(battle))
    yield battle
    club.roll(battle, 0, [1, 1, 1, 1])
    club.seal(battle, 1)
    yield battle
    club.seal(battle, 0)
    yield battle
    club.report(battle)
    yield battle
    club.report(battle, outcome(turns=6), index=1, revision=1)
    yield battle
    club.confirm(battle, 0, revision=2)
    yield battle


def readable(response):
    """All that is seen or read aloud, less the choice of pronoun itself."""
    text = b"".join(response).decode()
    if "html" not in response["Content-Type"]:
        return text
    html = PRONOUN_CHOICE.sub("", re.sub(r"(?s)<style.*?</style>", "", text))
    return " ".join(unescape(" ".join([re.sub(r"<[^>]*>", " ", html), *SPOKEN_ATTRIBUTE.findall(html)])).split())


@cache
def kind_of(url):
    """One page stands for all that have its route and the same query keys, unless it tells a story of its own."""
    address = urlsplit(url)
    route = resolve(address.path).url_name
    keys = frozenset(parse_qs(address.query, keep_blank_values=True)) - {"next"}
    return address.path if route in OWN_STORIES else route, keys


class Reader:
    def __init__(self, club):
        self.clients = [signed_in(club.olive), signed_in(club.ann), Client()]
        self.urls = set()
        self.read = set()
        self.routes = set()
        self.faults = set()

    def crawl(self, *starts, within="/"):
        for client in self.clients:
            ahead = list(starts)
            seen = set(map(kind_of, starts))
            for url in ahead:
                for link in self._read(client, url):
                    if link.startswith(within) and kind_of(link) not in seen:
                        seen.add(kind_of(link))
                        ahead.append(link)

    def _read(self, client, url):
        """Returns the page's links."""
        route = resolve(urlsplit(url).path).url_name
        if ABOUT_THE_RULES.search(route) and url in self.urls:
            return []
        self.urls.add(url)
        response = client.get(url)
        assert response.status_code < 500
        if not re.search("text|xml", response["Content-Type"]):
            return []
        if response.status_code == 200:
            self.read.add(url)
            self.routes.add(route)
        self.check(route, readable(response))
        hrefs = [] if response.streaming else re.findall(r'<a [^>]*href="([/?][^"#]*)', response.text)
        return [urljoin(url, unescape(href)) for href in hrefs if not href.startswith("/static/")]

    def look_at_pictures(self, campaign):
        """Their words are read from the SVG that each PNG is drawn from."""
        warlords = campaign.warlords.select_related("seat")
        pictures = [dispatch_card(campaign, 1), *map(battle_card, fights(campaign)), *map(warlord_card, warlords)]
        text = " ".join(re.sub(r"<[^>]*>", " ", svg) for svg in pictures)
        assert "Duchess" in text
        self.check("picture", text)

    def check(self, where, text):
        ranks = [] if ABOUT_THE_RULES.search(where) else MANS_RANK.findall(text)
        self.faults.update(f"{where}: {phrase}" for phrase in [*masculine_phrases(text), *ranks])


def test_no_page_and_no_mail_takes_a_woman_for_a_man(db, settings, mailoutbox):
    settings.SENDS_MAIL = True
    settings.SITE_URL = "http://testserver"
    club = Women(public=True, challenges=1)
    for user in User.objects.all():
        User.objects.filter(pk=user.pk).update(email=f"{user.pk}@example.org")
    give_realm(club)
    take_sides(club)
    play_battles(club)
    reader = Reader(club)
    for battle in states(club):
        outbox.send_due()
        page = reloaded(battle).battle.get_absolute_url()
        reader.crawl(page, club.url, within=page)
    reader.crawl(club.url, "/")
    reader.look_at_pictures(club.campaign)
    ending.end_campaign(by=club.olive, call_off=True)
    reader.crawl(club.url, f"{club.url}desk/", f"{club.url}r/1/dispatch/", within=f"{club.url}next-season/")
    following = next_season(club, "heirs")
    reader.crawl(club.url, f"{club.url}chronicle/", following.url, within=f"{following.url}w/")
    for mail in mailoutbox:
        reader.check("mail", f"{mail.subject} {mail.body}")

    assert "Adela spent 30 honor on the rank of Duchess." in told(club)
    assert len(mailoutbox) >= 4
    assert reader.routes >= {"table", "rule", "dispatch", "photos", "discord", "guide", "umpire_aid", "next_season"}
    assert reader.routes >= {"print_battle", "download_chronicle", "download_standings", "download_ledger", "feed"}
    assert f"{club.url}chronicle/?show=all" in reader.read
    assert not reader.faults, "\n".join(sorted(reader.faults))


def test_the_reader_finds_a_man_where_there_is_one(club):
    reader = Reader(club)
    reader.crawl(f"{club.url}chronicle/", f"{club.url}w/2/", within=f"{club.url}chronicle/?show")
    faults = "\n".join(reader.faults)
    assert re.search(r"chronicle: .*raised his banner", faults)
    assert re.search(r"warlord: .*A heroic baron", faults)
