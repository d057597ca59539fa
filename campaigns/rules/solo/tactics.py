"""A line of tactics for whoever moves an enemy's figures."""

from random import Random

_GENERAL = (
    "Keep the line together, take the best ground within reach, and attack only where the numbers are better.",
    "Advance with the strongest troops in the centre, and keep one unit back to fill the first gap.",
    "Hold one flank back, and throw the best troops at the weakest part of {foe}’s line.",
)
_BY_STANCE_AND_MOTIVATION = {
    ("raid", "heroic"): (
        "Ride straight at {foe}’s finest knights, and leave the field once one good blow has been struck.",
        "Seek out {foe} with every horseman, while the foot keep the road home open.",
        "Wait on open ground as a challenge, and charge the first mounted unit that comes within reach.",
    ),
    ("raid", "mercenary"): (
        "Fall on the unit that strays farthest from its friends, and refuse every even fight.",
        "Keep out of reach until the hold is nearly made, then snap up whatever is cheapest to beat.",
        "Show the horse on one flank, and send the rest against {foe}’s weakest foot on the other.",
    ),
    ("raid", "raider"): (
        "Send the fastest troops round the more open flank to {foe}’s camp, and fight only to clear their way.",
        "Dangle one unit as bait, and draw {foe}’s pursuit past the thickest cover.",
        "Split in two and make for {foe}’s camp from both sides. Whichever half is chased runs.",
    ),
    ("probe", "heroic"): (
        "Lead with the knights, aimed at {foe}’s, and bring the foot up behind as a wall to rally on.",
        "Seize the middle of the field early, and charge whatever comes to dispute it.",
        "Pin {foe}’s line with the foot, while the warlord rides for {foe}’s nearest leader.",
    ),
    ("probe", "mercenary"): (
        "Advance in one line, shoot for as long as it pays, and close only at two against one.",
        "Take the nearest hill or hedge, let {foe} come, and charge whatever falls back in disorder.",
        "Grind down one wing a unit at a time, and take captives wherever a leader is exposed.",
    ),
    ("probe", "raider"): (
        "Make a show in the centre, while the light troops work through rough ground toward {foe}’s camp.",
        "Give ground slowly until {foe}’s line is stretched, then slip the horse through the gap.",
        "Harry both flanks, never stand to meet a charge, and rush the camp once its guard is drawn off.",
    ),
    ("invade", "heroic"): (
        "Mass the knights in the centre under the banner, and drive at {foe} whatever the cost.",
        "Attack in waves: the foot to tire {foe}’s line, then every knight at the place where it bends.",
        "Put the best troops opposite {foe}’s best, advance along the whole front, and never give ground.",
    ),
    ("invade", "mercenary"): (
        "Anchor one flank on rough ground, advance at the pace of the foot, and keep the horse for the finish.",
        "Bring every bow to bear on one wing, break it, and roll up the line toward {foe}’s camp.",
        "Spend the cheapest troops first, and commit the reserve only where the fight is already being won.",
    ),
    ("invade", "raider"): (
        "Hold {foe}’s front with the foot, and send all the horse wide to burn the camp behind it.",
        "Spread wider than {foe}’s line, lap round both ends, and pick off whatever turns to face.",
        "Feign flight in the centre, close in from the wings, and loose the light troops on {foe}’s baggage.",
    ),
}


def tactics(stance: str, motivation: str, battle: int, foe: str) -> str:
    """`battle` is its number, so the line is the same wherever and whenever it is shown. `foe` is whom he faces."""
    lines = _BY_STANCE_AND_MOTIVATION.get((stance, motivation), _GENERAL)
    return Random(battle).choice(lines).format(foe=foe)
