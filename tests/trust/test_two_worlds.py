"""Two campaigns that differ only in Ann's secrets must look the same, to the byte, to everyone else."""

from itertools import takewhile

import pytest
from django.core.cache import caches

from campaigns import ambient
from campaigns.actions.discord import connect
from campaigns.management.demo.play import reloaded
from campaigns.models import Envelope, Notice, User
from campaigns.models.discord import Topic
from campaigns.notifications import outbox
from campaigns.notifications.channels import enqueue
from campaigns.notifications.club_notices import DeadlineNear, RoundDispatch, RoundPaired
from campaigns.notifications.discord.channel import DiscordChannel
from campaigns.notifications.mail import letter
from tests.cast import FRENCH_PROBE, stamp
from tests.trust.answers import Answers
from tests.trust.sights import differences, everything_seen, without_chance
from tests.trust.world import ANOTHER_AMBUSH, OTHER_ORDERS, START, AlliedWorld, Secrets, SoloWorld, World, undone

# A page that reads no table in which two worlds differ is the same in both.
ANSWERS = Answers()


def observe(secrets, stages, people, organizer_opposes, world_type=World):
    with undone(), ambient.scripted(1, START) as script:
        caches["template_fragments"].clear()
        world, record = world_type(secrets, public=True, organizer_opposes=organizer_opposes), {}
        User.objects.update(email="someone@example.org")
        last = stamp(world.battle)
        for stage in world.stages(script):
            record[stage, "poll"], last = str(stamp(world.battle) == last), stamp(world.battle)
            if stage in stages:
                with ANSWERS.as_things_stand() as answer:
                    for who in people:
                        record |= {(stage, who, what): text for what, text in everything_seen(world, who, answer)}
                letters = (
                    letter(mail, reloaded(world.battle))
                    for mail in Notice.objects.exclude(seat=world.club.ann.seat).order_by("pk")
                )
                record[stage, "mail"] = without_chance("\n".join(f"{sent.subject}\n{sent.body}" for sent in letters))
            if stage == stages[-1]:
                break
    return record


def assert_alike(first, second):
    assert len(first) > 150
    found = differences(first, second)
    assert not found, "\n\n".join(f"{key}\n{text}" for key, text in found.items())


@pytest.fixture(autouse=True)
def _mail_is_on(db, settings):
    settings.SENDS_MAIL, settings.SITE_URL = True, "http://testserver"


OTHERS = ("visitor", "opponent", "third", "organizer")
BEFORE, AFTER = ("drafted", "sealed"), ("revealed", "reported", "disputed")
ANOTHER_ARMY = Secrets((1, 1, 1), OTHER_ORDERS, (("archers", 6),))
ANOTHER_STANCE = Secrets((5, 5, 5), FRENCH_PROBE, (), owned=(("knights", 7),))


@pytest.mark.parametrize(
    ("other", "stages", "people", "organizer_opposes"),
    [
        pytest.param(ANOTHER_STANCE, BEFORE, OTHERS, False, id="levy, stance and number of ambushes"),
        pytest.param(ANOTHER_ARMY, BEFORE, ("opponent",), True, id="army, against the organizer"),
        pytest.param(Secrets(dice=None), ("drafted",), OTHERS, False, id="whether she has rolled"),
        pytest.param(ANOTHER_AMBUSH, AFTER, ("visitor", "opponent"), True, id="an unsprung ambush and its place"),
    ],
)
def test_no_one_else_can_tell_the_worlds_apart(other, stages, people, organizer_opposes):
    assert_alike(*(observe(secrets, stages, people, organizer_opposes) for secrets in (Secrets(), other)))


@pytest.mark.parametrize(
    ("other", "stages", "organizer_opposes"),
    [
        pytest.param(ANOTHER_STANCE, ("challenge", "unrolled"), True, id="roster and stands owned"),
        pytest.param(ANOTHER_STANCE, BEFORE, True, id="levy, stance and number of ambushes"),
        pytest.param(ANOTHER_ARMY, BEFORE, False, id="army, beside the organizer"),
        pytest.param(Secrets(dice=None), ("drafted",), False, id="whether she has rolled"),
        *(pytest.param(ANOTHER_AMBUSH, (stage,), False, id=f"an unsprung ambush, {stage}") for stage in AFTER),
    ],
)
def test_nor_can_her_ally_or_their_enemy(other, stages, organizer_opposes):
    people = ("ally", "opponent")
    assert_alike(*(observe(secrets, stages, people, organizer_opposes, AlliedWorld) for secrets in (Secrets(), other)))


def observe_posts(secrets, stages, discord):
    """Every kind of post that could be sent at each stage, as the stand-in receives it."""
    record = {}
    with undone(), ambient.scripted(1, START) as script:
        world = World(secrets, public=False)
        campaign = world.club.campaign
        connect(by=world.club.olive, address=discord.address, topics=Topic.values)
        Notice.objects.filter(campaign=campaign).delete()
        campaign.refresh_from_db()
        for stage in world.stages(script):
            if stage in stages:
                battle = reloaded(world.battle).battle
                number = battle.round.number
                for kind in (RoundPaired(round=number), RoundDispatch(round=number)):
                    DiscordChannel().deliver(Notice(campaign=campaign, kind=kind.key, values=kind.model_dump()), None)
                if battle.wake_at:
                    enqueue(DeadlineNear(deadline=battle.wake_at), campaign, START)
                for _ in range(3):
                    outbox.send_due(DiscordChannel())
                record[stage] = [(post.message, post.files) for post in discord.posts]
                discord.take()
            if stage == stages[-1]:
                break
    return record


@pytest.mark.parametrize(
    ("other", "stages", "told"),
    [
        pytest.param(ANOTHER_STANCE, BEFORE, "please seal", id="levy, stance and number of ambushes"),
        pytest.param(Secrets(dice=None), ("drafted",), "please seal", id="whether she has rolled"),
        pytest.param(ANOTHER_AMBUSH, ("revealed", "confirmed"), "defeated", id="an unsprung ambush and its place"),
    ],
)
def test_nor_can_the_clubs_discord(other, stages, told, discord):
    first, second = (observe_posts(secrets, stages, discord) for secrets in (Secrets(), other))
    assert any(told in message["content"] for message, _ in first[stages[-1]])
    assert any(files for _, files in first[stages[0]])
    assert first == second


def observe_solo(luck):
    """What he reads before he has sealed. His forms are left out, since some of them end in the reveal."""
    with undone(), ambient.scripted(1, START) as script:
        caches["template_fragments"].clear()
        world = SoloWorld(luck, script)
        with ANSWERS.as_things_stand() as answer:
            sights = everything_seen(world, "organizer", answer)
            pages = dict(takewhile(lambda sight: sight[0].startswith("GET"), sights))
        return Envelope.objects.filter(participant__index=1).values_list("sealed", flat=True).get(), pages


def test_a_solo_player_cannot_tell_a_rivals_sealed_orders():
    (one, first), (other, second) = observe_solo(1), observe_solo(2)
    assert one["stance"] != other["stance"]
    assert len(first) > 100
    assert not differences(first, second)


def test_her_own_spoils_tell_that_she_has_rolled_so_the_comparison_sees_the_exchange(script):
    world = World(Secrets(), public=True)
    for stage in takewhile(lambda stage: stage != "sealed", world.stages(script)):
        forms = [form for url in world.spoils_urls for form in world.forms("owner", url)]
        offered = [form.url for form in forms if form.method == "POST"]
        assert (world.spoils_urls[-1] in offered) == (stage != "drafted")


def test_the_owner_can_tell_them_apart_so_the_comparison_sees_secrets():
    first, second = (observe(secrets, ("sealed",), ("owner",), False) for secrets in (Secrets(), ANOTHER_ARMY))
    pages = [{key: text for key, text in world.items() if key[-1].startswith("GET")} for world in (first, second)]
    assert {"battle", "orders", "roster"} <= {key[2].split()[2] for key in differences(*pages)}
