"""The seven rulings in our words."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    number: int
    title: str
    text: str
    right: str
    wrong: str
    # Other words under which a player would look for it.
    also: str
    # How we read the ruling, where it leaves room for doubt.
    reading: str = ""

    @property
    def searched_text(self) -> str:
        return f"DBA case {self.number} {self.title} {self.text} {self.reading} {self.also}"


CASES = (
    Case(
        1,
        "A group goes straight ahead",
        "When elements move together as a group, they go the way they face. They cannot slide to one side as they "
        "go, or tack left and right.",
        right="The group ends directly ahead of where it began.",
        wrong="The group has drifted to its right.",
        also="advance forward drift sideways sidestep shift crab zig-zag zigzag oblique diagonally angle column",
    ),
    Case(
        2,
        "Every turn is a wheel",
        "Troops change direction by wheeling. They face a new way for free only when the combat rules tell them to, "
        "or by the about-face of case 5.",
        right="One front corner stays put, and the other swings round.",
        wrong="The element has spun on the spot.",
        also="pivot spin rotate swing swivel corner spot 90 degrees move element",
    ),
    Case(
        3,
        "Line up before you fight",
        "Touching the enemy is not enough. The fight begins once the attacker’s edge lies along the defender’s and "
        "their corners meet.",
        right="Edges together and corners meeting: they fight.",
        wrong="Only a corner touches: no combat yet.",
        also="align alignment contact conform square offset charge attack base",
    ),
    Case(
        4,
        "A flank attack starts behind the front line",
        "Extend the defender’s front edge to both sides. Only an attacker that begins its move behind that line may "
        "strike the flank.",
        right="It begins behind the line, and may close on the flank.",
        wrong="It begins ahead of the line, and curls round.",
        also="outflank contact charge hit enemy round around closing the door",
        reading="The whole base must be behind the line.",
    ),
    Case(
        5,
        "Turn about; never back away",
        "No element moves backward. One that is on its own may about-face at no cost, but only at the very start of "
        "its move, which is then measured from the place of its old front edge. It finishes facing the other way, "
        "unless it also wheels. This is fair because the troops fill only a thin strip of their base.",
        right="It faces about, and measures from its old front edge.",
        wrong="It has backed off, still facing the enemy.",
        also="backing up backwards going step fall pull retreat retire withdraw reverse round around u-turn "
        "lone single depth frontage 180 degrees",
    ),
    Case(
        6,
        "Who follows up",
        "Only Knights, Scythed Chariots and Warbands follow up a beaten enemy. For them it is compulsory, except when "
        "they are giving an overlap or are in contact.",
        right="Knights (Kn) win, and must follow.",
        wrong="Spears (Sp) win, and may not follow.",
        also="pursue pursuit chase advance after impetuous combat winner",
    ),
    Case(
        7,
        "Beaten by a Warband",
        "When a Warband wins without doubling the loser’s score, it destroys Pikes, Blades and Spears. Auxilia, "
        "Psiloi, Bows and other Warbands only recoil.",
        right="Blades (Bd) are destroyed; Bows (Bw) recoil.",
        wrong="The Blades recoil and the Bows are destroyed.",
        also="quick kill QK pushed combat outcome result",
    ),
)
