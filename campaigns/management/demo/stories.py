"""What the demo's people write, and how they keep a tally."""

from campaigns.access import Viewer
from campaigns.actions import rulebooks
from campaigns.actions.dba import rulings
from campaigns.actions.history import posts
from campaigns.actions.table_mode import taps
from campaigns.management.demo.play import player_of, reloaded
from campaigns.models import Battle
from campaigns.queries.table_mode.ambushes import ambushes_seen
from campaigns.rules.table_mode.buttons import PlaceAmbush, Press
from campaigns.rules.table_mode.tally import TURN, Mark

_BIOGRAPHIES = (
    "I was the third child of a poor knight, and meant for the Church until I sold my psalter to buy a horse.\n\n"
    "I have three maxims:\n\n- Pay the crossbowmen *first*.\n- Never trust a ford.\n- Stay for the last turn.",
    "I was raised in the high valleys, where wealth is counted in other people’s cattle. "
    "By that measure I mean to die **very rich**.",
    "I hold a damp castle on the border, and have sworn not to mend its roof until I wear a crown.",
)


def introduce(organizer: Viewer, players: list[Viewer]) -> None:
    for player, biography in zip(players, _BIOGRAPHIES, strict=False):
        warlord = player.member().warlords.get()
        posts.write_biography(by=player, warlord=warlord, text=biography, version=posts.version_of(""))
    rulings.add_ruling(by=organizer, title="Cocked dice", text="A die that does not lie flat is rolled again.")


def raise_the_ransom(organizer: Viewer) -> None:
    campaign = organizer.campaign
    campaign.refresh_from_db()
    aftermath = campaign.rules.aftermath.model_copy(update={"ransom": 6})
    rules = campaign.rules.model_copy(update={"aftermath": aftermath})
    rulebooks.revise_rules(by=organizer, rules=rules, version=campaign.rules_number, note="Captives were going cheap.")


def tell_of(battle: Battle) -> None:
    first, second = reloaded(battle).participants
    text = (
        f"We met {second.warlord.name} at first light, with the river at our backs. "
        "The first charge stuck in the mud; the second did not.\n\nNext time I shall look at the ground beforehand."
    )
    posts.write_report(by=player_of(first), battle=battle, title="The affair at the ford", text=text)


def announce(organizer: Viewer, number: int) -> None:
    text = "The pairings are up. Bring your figures on **Thursday**; the hall is ours from seven."
    posts.post_news(by=organizer, title=f"Round {number} is open", text=text)


def begin_at_the_table(battle: Battle) -> None:
    """The first side places his ambushes, and three turns are played."""
    fight = reloaded(battle)
    player = player_of(fight.participants[0])
    own = [ambush for ambush in ambushes_seen(player, fight) if ambush.owner == 0]
    presses: list[Press] = [PlaceAmbush(0, ambush.number, "light", "In the orchard by the mill") for ambush in own]
    presses += [Mark(TURN, turn) for turn in (1, 2, 3)]
    taps.press(by=player, battle=battle, presses=[(f"demo-{index}", press) for index, press in enumerate(presses)])
