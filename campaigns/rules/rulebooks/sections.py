"""Every value of a ruleset, with its name and meaning."""

from campaigns.rules.orders.domain import NO_LIMIT, NO_MOVE, Kind
from campaigns.rules.rulebooks.ruleset import CARD_FACES, Counts, Ruleset
from campaigns.rules.rulebooks.section_types import Section, Setting, choice

_NAME = Setting("name", "Name", "text")
_DESCRIPTION = Setting("description", "Description", "text", blank="")
_YES_NO = {True: "Yes", False: "No"}
_ROUNDING = {False: "Down", True: "Up"}
_SHARES = {"none": "None", "half": "Halved", "full": "Full"}
_METHODS = {
    "dice": "Dice",
    "cards": "Cards",
    "table-dice": "Real dice at the table",
    "table-cards": "Real cards at the table",
}
_COUNTS = {
    Counts.KNIGHT_UNITS: "Units of knights",
    Counts.OTHER_UNITS: "Other units",
    Counts.CAPTURED: "Captives",
    Counts.KILLED: "Personalities slain",
    Counts.CAMPS: "Camps",
    Counts.AMBUSHES: "Ambushes",
    Counts.TALLY: "A free tally",
    Counts.WON: "A win",
    Counts.SURVIVED: "A safe return",
    Counts.DIED: "Dying in battle",
}


def sections(rules: Ruleset) -> list[Section]:
    """A tournament has no ranks, levy or advancement."""
    shared = [_stances(rules), _MOTIVATIONS, _deeds(rules), _odds(rules), _SCORING, _OPTIONS]
    if rules.event:
        return [_EVENT, *shared]
    return [_ranks(rules), _levy(rules), *shared, _prices(rules), _AFTERMATH]


_EVENT = Section(
    "event",
    "The event",
    "Every player has the same points. There is no levy and no advancement.",
    (
        Setting("event.size", "Size of an army", "points"),
        Setting("unit", "Name of the points", "text"),
        Setting(
            "event.points_per_ap",
            "Scale of the stances",
            "points",
            "This game’s points to one army point. The editor rescales the stances and odds, but not the lists.",
        ),
    ),
)


def _ranks(rules: Ruleset) -> Section:
    return Section(
        "ranks",
        "Ranks",
        "Your army is your household (the troops that always turn up) and your levy (the extra troops that your "
        "vassals bring). You buy ranks with honor, one at a time.",
        (Setting("start_rank", "Starting social rank (SR)"), Setting("unit", "Name of the points", "text")),
        rows="ranks",
        noun="rank",
        columns=(
            _NAME,
            Setting("household", f"Household ({rules.unit})", "points", "The troops that always turn up."),
            Setting("dice", "Levy dice or cards"),
            Setting("price", "Honor to reach it"),
        ),
    )


def _levy(rules: Ruleset) -> Section:
    cards = rules.levy.uses_cards
    return Section(
        "levy",
        "The levy",
        "You roll for your levy once before each battle. It is secret, unless your club rolls at the table.",
        (
            choice("levy.method", "Method", _METHODS),
            Setting("levy.sides", "Sides of a die", dormant=cards),
            *(
                Setting(f"levy.card_values.{face}", face if face == "Joker" else f"Card {face}", dormant=not cards)
                for face in CARD_FACES
            ),
        ),
    )


def _stances(rules: Ruleset) -> Section:
    by_rank = {} if rules.event else {"rank": "Up to your SR"}
    return Section(
        "stances",
        "Stances",
        "Your stance is how boldly you go to war. You pick it in secret, and send home any troops above its ceiling. "
        "Its hold is the number of turns that you must stay on the field. Leave sooner, and your honor for the "
        "battle is halved.",
        rows="stances",
        noun="stance",
        columns=(
            _NAME,
            Setting("noun", "Name in a sentence", "text", "As in “an invasion needs 6 knights”.", dormant=True),
            Setting("floor", f"From ({rules.unit})", "points", "A guide only."),
            Setting("ceiling", f"Ceiling ({rules.unit})", "points", "Leave it out for none.", blank="None"),
            choice(
                "infantry_minimums", "Infantry minimums", _SHARES, "Of formed infantry: the kinds infantry and levy."
            ),
            choice(
                "cavalry_minimums", "Cavalry minimums", _SHARES, "Of formed cavalry: the kinds knights and cavalry."
            ),
            choice("dismount", "May dismount", _YES_NO),
            Setting("hold", "Hold (turns)"),
            choice("ambushes", "Ambushes", by_rank | {0: "None"} | {count: str(count) for count in range(1, 21)}),
            choice("ambush_troops", "Who may ambush", {"any": "Any unit", "skirmishers": "Skirmishers"}),
            Setting(
                "victory",
                "Honor for victory",
                help="In place of what the deed of winning earns. Leave it out to use that deed’s values.",
                blank="As in Deeds",
            ),
        ),
    )


_MOTIVATIONS = Section(
    "motivations",
    "Motivations",
    "Your motivation is what your warlord fights for. It decides what each deed is worth to you.",
    rows="motivations",
    noun="motivation",
    columns=(_NAME, _DESCRIPTION),
)


def _fate(rules: Ruleset, counts: Counts, label: str) -> Setting:
    names = {deed.key: deed.name for deed in rules.deeds_counting(counts)}
    first = "The first deed of that kind"
    explained = "One fate pays one deed. A new deed can be chosen once it is saved."
    return Setting(
        f"fates.{counts}", label, "choice", explained, choices={"": first} | names, blank=first, dormant=len(names) < 2
    )


def _deeds(rules: Ruleset) -> Section:
    counts = {counts.value: label for counts, label in _COUNTS.items()}
    return Section(
        "deeds",
        "Deeds",
        "Deeds are what you do in battle. They earn honor, which is your score, whether you win or lose. "
        "Where your stance has its own honor for victory, that is what winning earns.",
        (
            _fate(rules, Counts.CAPTURED, "Capturing the enemy warlord pays"),
            _fate(rules, Counts.KILLED, "Killing the enemy warlord pays"),
        ),
        rows="deeds",
        noun="deed",
        columns=(
            _NAME,
            choice("counts", "Counts", counts, "Only a free tally can count more than the armies had."),
            *(Setting(f"values.{motivation.key}", motivation.name) for motivation in rules.motivations),
        ),
    )


def _odds(rules: Ruleset) -> Section:
    return Section(
        "odds",
        "Against the odds",
        "If you hold against a bigger army, you gain 1 honor for each full step by which it cost more than "
        "your own budget. Leaving points unspent does not raise it.",
        (
            Setting("odds.step", f"Step of the odds ({rules.unit})", "points", dormant=not rules.odds.most),
            Setting("odds.most", "Most honor against the odds", help="With 0, the odds earn nothing."),
        ),
    )


_SCORING = Section(
    "scoring",
    "Scoring",
    "The standings count all honor earned, or only each player’s best battles, so that attendance need not win.",
    (
        Setting(
            "scoring.best_battles",
            "Best battles that count",
            help="Empty or 0 counts all honor earned.",
            blank="All",
            empty=0,
        ),
    ),
)


_OPTIONS = Section(
    "options",
    "Options",
    "Points on which the published rules are silent.",
    (
        choice("options.round_minimums_up", "A halved minimum rounds", _ROUNDING),
        choice("options.round_honor_up", "Halved honor rounds", _ROUNDING),
        choice(
            "options.field_counts_as_held",
            "Keeping the field counts as holding",
            _YES_NO,
            "You are on the field at the end, and you won, or you drew and the enemy warlord withdrew.",
        ),
        Setting("options.unit_size", "Fewest stands in a unit", help="Ambushes and deeds count units."),
    ),
)


def _prices(rules: Ruleset) -> Section:
    return Section(
        "prices",
        "Esteem and skills",
        "Esteem makes your household larger. You buy it, and skills, with honor. Buying never lowers your score.",
        (
            Setting("prices.esteem", "Honor for a step of esteem"),
            Setting("prices.esteem_steps", "Most steps of esteem"),
            Setting("prices.esteem_points", f"Household added by a step ({rules.unit})", "points"),
            Setting("prices.skill", "Honor for a step of a skill"),
            Setting("prices.skill_steps", "Highest skill bonus"),
        ),
    )


_AFTERMATH = Section(
    "aftermath",
    "Ransom and death",
    "A captive pays and fights again. When a warlord dies, the heir takes over at once.",
    (
        Setting("aftermath.ransom", "Ransom", help="Paid to the captor from honor to spend, as far as it reaches."),
        Setting("aftermath.death", "Honor earned that a death costs"),
        Setting("aftermath.heir_ranks_lost", "Ranks that an heir loses", help="Never below the starting rank."),
    ),
)


def domain_section(unit: str) -> Section:
    """The values of one domain. Paths begin at the domain, not at the top of the ruleset."""
    kinds = {kind.value: kind.replace("-", " ").capitalize() for kind in Kind}
    return Section(
        "domain",
        "Domain",
        "An army list: the troops that a warlord can raise.",
        (
            _NAME,
            _DESCRIPTION,
            Setting("personalities", "Most personalities", help="Warlord, leaders and heroes together."),
            Setting("terrain", "Terrain features ×", "points", "Shown to the players; nothing is computed from it."),
            choice("retired", "Retired", _YES_NO, "Those who lead a retired domain keep it; no one else can take it."),
            Setting("special_rules", "Special rules", "lines", "Shown to the players, one to a line.", blank=""),
        ),
        rows="troops",
        noun="troop type",
        columns=(
            _NAME,
            choice("kind", "Kind", kinds),
            Setting("quality", "QT", "text", "E, A or P for elite, average or poor; or any short grade.", blank="–"),
            Setting("move", "Move", blank="–", empty=NO_MOVE),
            Setting("cost", "Cost", "points", f"Of one stand, in {unit}."),
            Setting("min", "Min", help="The fewest stands, where minimums are full."),
            Setting(
                "max", "Max", help=f"The most stands. Empty or {NO_LIMIT} is no limit.", blank="any", empty=NO_LIMIT
            ),
            Setting("type", "Type", "text", "Another game’s own, such as Irr Kn(F).", blank="", optional=True),
            Setting("special", "Special", "text", "Its own special rules.", blank="", optional=True),
        ),
    )
