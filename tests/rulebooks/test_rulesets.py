from fractions import Fraction

import pytest

from campaigns.importers import toml_files
from campaigns.rules.orders.stance import Muster
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebooks import pace, playability
from campaigns.rules.rulebooks.differences import differences
from campaigns.rules.rulebooks.origins import Origin, credited
from campaigns.rules.rulebooks.parts import domain_part, section_parts
from campaigns.rules.rulebooks.playability import ExistingWarlord
from campaigns.rules.rulebooks.revising import taken_from, without_domain
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.rules.rulebooks.tournament import as_event

DOMAINS = shipped_rules().domains
GUY = ExistingWarlord("Guy", 3, "heroic", "feudal-french")
OWAIN = ExistingWarlord("Owain", 4, "raider", "welsh")


def edited(rules, **changes):
    """`ranks__2__household=12` sets that value, and `...` deletes it."""
    document = rules.model_dump(mode="json")
    for path, value in changes.items():
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("__"))
        holder = document
        for step in steps:
            holder = holder[step]
        if value is ...:
            del holder[last]
        else:
            holder[last] = value
    return Ruleset.model_validate(document)


def origins(part):
    rows = {"": part.values} | part.rows
    return {f"{key}/{path}": value.origin for key, row in rows.items() for path, value in row.items()}


def section(rules, key):
    return next(part for part in section_parts(rules) if part.key == key)


@pytest.mark.parametrize("domain", DOMAINS, ids=lambda domain: domain.key)
def test_shipped_domains_follow_the_published_prices_and_let_every_rank_raid(rules, domain):
    prices = {"knights": 200, "levy": 50, "foot-skirmishers": 50}
    assert all(troop.cost == prices.get(troop.kind, 100) for troop in domain.troops if not troop.is_personality)
    assert not Muster(rules, domain, 600, 1).terms("raid").closed
    assert domain.origin == ("published" if domain.key == "feudal-french" else "house")


def test_no_two_shipped_domains_cost_the_same_to_field(rules):
    assert len({tuple(t.least_cost for t in Muster(rules, domain, 0, 3).choices) for domain in DOMAINS}) == 6


def test_only_the_authors_numbers_are_called_published(rules):
    published = {place for place, origin in origins(section(rules, "ranks")).items() if origin == Origin.PUBLISHED}
    assert published == {"/start_rank", "/unit", "3/name", "3/household"}
    ours = {place for place, origin in origins(section(rules, "stances")).items() if origin != Origin.PUBLISHED}
    assert ours == {"invade/dismount", "raid/victory", "probe/victory", "invade/victory"}
    for key in ("levy", "deeds", "odds", "scoring", "prices", "aftermath"):
        assert set(origins(section(rules, key)).values()) == {Origin.HOUSE}
    french = origins(domain_part(rules, rules.domain("feudal-french")))
    assert (french["knights/cost"], french["knights/kind"]) == (Origin.PUBLISHED, Origin.RULING)
    assert set(origins(domain_part(rules, rules.domain("welsh"))).values()) == {Origin.HOUSE}


def test_a_changed_value_alone_is_marked_as_changed(rules):
    found = origins(section(edited(rules, stances__0__hold=5), "stances"))
    assert [place for place, origin in found.items() if origin == Origin.CHANGED] == ["raid/hold"]


def test_a_file_cannot_pass_its_list_off_as_published(rules):
    claimed = credited(edited(rules, domains__0__troops__3__cost=3, domains__1__origin="published"))
    assert [domain.origin for domain in claimed.domains[:2]] == ["campaign", "house"]


def leaves(value):
    if isinstance(value, dict | list):
        return sum(map(leaves, value.values() if isinstance(value, dict) else value))
    return 1


def test_every_value_of_a_ruleset_is_in_some_section(rules):
    keys = len(rules.stances) + len(rules.motivations) + len(rules.deeds)
    values = leaves(rules.model_dump(mode="json", exclude={"domains", "event"})) - keys
    assert sum(len(origins(part)) for part in section_parts(rules)) == values


def test_differences_say_what_changed_and_whom_it_touches(rules):
    new = edited(rules, ranks__3__price=25, deeds__4__values__raider=6, domains__0__troops__7=..., aftermath__ransom=2)
    assert [(str(d), [h.name for h in (GUY, OWAIN) if d.touches(h)]) for d in differences(rules, new)] == [
        ("Ranks: Duke, Honor to reach it from 30 to 25", ["Guy"]),
        ("Deeds: Sacked a camp, Raider from 5 to 6", ["Owain"]),
        ("Ransom and death: Ransom from 5 to 2", ["Guy", "Owain"]),
        ("Feudal French: Archers removed", ["Guy"]),
    ]
    assert differences(rules, rules) == []


def test_a_rank_that_can_field_no_army_is_refused_with_the_figures(rules):
    (problem,) = playability.problems(edited(rules, domains__0__troops__3__cost=5))
    assert "A Baron with the lowest levy has 14 AP and can field no Feudal French army" in problem.message
    assert "needs 15 AP, for 3 Knights" in problem.message


def test_a_rank_that_no_one_can_hold_need_not_field_an_army(rules):
    dear = edited(rules, domains__0__troops__3__cost=3)
    assert playability.problems(dear, rules, [GUY]) == []
    assert "A Knight" in playability.problems(dear, rules, [GUY._replace(rank=1)])[0].message


def test_what_even_a_dead_warlord_held_cannot_be_removed(rules):
    dead = ExistingWarlord("Owain", 6, "raider", "welsh", fights_on=False)
    values = {f"deeds__{index}__values__raider": ... for index in range(len(rules.deeds))}
    new = without_domain(edited(rules, ranks__5=..., motivations__2=..., **values), "welsh")
    assert [problem.message.split(" cannot")[0] for problem in playability.problems(new, rules, [dead])] == [
        "The rank of Emperor",
        "The motivation Raider",
        "The domain Welsh",
    ]
    assert playability.problems(new, rules, [GUY]) == []


def test_twin_names_and_a_campaign_with_no_domain_are_refused(rules):
    assert [p.code for p in playability.problems(edited(rules, stances__1__name="RAID", domains=[]))] == [
        "no-domain",
        "twins",
    ]


def test_the_pace_is_exact(rules):
    baron = pace.pace(rules)[2]
    assert (baron.least, baron.mean, baron.most) == (1400, 2000, 2600)
    assert baron.stances == [Fraction(72, 125), Fraction(53, 125), 0]
    assert [(stance.key, chance) for name, stance, chance in baron.in_doubt if name == "Feudal French"] == [
        ("probe", Fraction(124, 125)),
        ("invade", Fraction(90, 125)),
    ]
    assert baron.battles == [4, 4, 4]


def test_with_no_honor_to_earn_promotion_never_comes(rules):
    assert pace.pace(edited(rules, deeds=[]))[2].battles == [None] * 3


@pytest.mark.parametrize("size", [500, 525])
def test_a_dbm_event_has_the_published_budgets(rules, size):
    event = as_event(rules, size=size * 100, keep_domains=True)
    choices = Muster(event, event.domain("feudal-french"), event.event.size, 0).choices
    assert [terms.budget for terms in choices] == [20000, 40000, size * 100]
    assert [terms.least_cost for terms in choices] == [6000, 15000, 19000]
    assert [terms.ambush_limit for terms in choices] == [3, 1, 0]
    assert as_event(rules, size=size * 100).domains == ()


def test_a_campaign_and_an_event_do_not_mix(rules):
    event = as_event(rules, size=50000, keep_domains=True)
    assert playability.problems(event, rules)[0].code == "other-kind"
    with pytest.raises(Refusal, match="another scale"):
        taken_from(rules, event, "rules")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_rules_come_back_from_their_file_unchanged(rules, encoding):
    odd = edited(rules, ranks__0__name='Sieur d\'"Athée" \\ #1', motivations__0__name="a\u2028b", deeds=[])
    for each in (rules, odd, as_event(rules, size=52550, per_ap=750, keep_domains=True), as_event(rules, size=100)):
        assert credited(toml_files.read(toml_files.write_rules(each, "A\ntitle").encode(encoding))) == each


def test_a_domain_comes_back_from_its_file_unchanged(rules):
    written = toml_files.write_domain(rules, rules.domains[0])
    assert toml_files.read(written.encode()).domain.troops == rules.domains[0].troops
    assert "max = 18 },  # published; kind: ruling" in written


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("hold = 4", "hold = -4", "stances › no. 1 › hold: This must be at least 0."),
        ("hold = 4", "hodl = 4", "stances › no. 1 › hodl: There is no such setting"),
        ("hold = 4", "hold = ", "not valid TOML"),
        ("min = 6, max = 18", "min = 19, max = 18", "Knights has a minimum of 19, above its maximum of 18"),
        ("household = 11", "household = inf", "is not a number of points"),
        ('key = "raid"', 'key = "My Raid"', "A key takes only"),
        ("hold = 4", "hold = " + "[" * 1500, "not valid TOML"),
        ("hold = 4", "a." * 1000 + "a = 1", "nested too deeply"),
        ("hold = 4", "\n" * 1_000_000, "limit of 1 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_file_is_told_where(rules, old, new, said):
    with pytest.raises(Refusal) as refused:
        toml_files.read(toml_files.write_rules(rules, "Rules").replace(old, new).encode())
    assert said in str(refused.value)
