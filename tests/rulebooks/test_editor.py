import re
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from campaigns.actions.campaign.lifecycle import found_campaign
from campaigns.actions.campaign.settings import CampaignSettings
from campaigns.actions.rulebooks import revise_rules
from campaigns.actions.warlords.editing import save_roster
from campaigns.management.demo.play import reloaded
from campaigns.rules.rulebooks.sections import sections
from campaigns.rules.rulebooks.shipped import shipped_rules
from tests.cast import Club, first_release_rules, outcome, sentences, signed_in
from tests.rulebooks.test_rulesets import edited

FLEMISH = "Flemish\nUnit\tCost\tStands\nWarlord\t0\t1\nGuild Pikemen\t1\t8-24\nSlingers\t½\t0-6\n"


class Fields(HTMLParser):
    """What a browser would send for the form on a page."""

    def __init__(self, response):
        super().__init__()
        self.data, self.action = {}, response.request["PATH_INFO"]
        self.textarea = None
        self.feed(response.text)

    def handle_data(self, text):
        if self.textarea:
            self.data[self.textarea] = text.removeprefix("\n")

    def handle_endtag(self, tag):
        self.textarea = None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.action = given.get("action", self.action)
        elif tag == "textarea":
            self.textarea = given.get("name")
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and ("selected" in given or self.select not in self.data):
            self.data[self.select] = given["value"]
        elif tag == "input" and (given["type"] not in ("checkbox", "radio", "file") or "checked" in given):
            self.data[given["name"]] = given.get("value", "on" if "checked" in given else "")


def submit(response, do="preview", values=None):
    form = Fields(response)
    return response.client.post(form.action, form.data | {"do": do} | (values or {}))


@pytest.fixture
def visit(club):
    client = signed_in(club.olive)
    return lambda path: client.get(f"{club.url}rules/{path}")


def saved(preview):
    assert "Preview the change" in preview.text, re.findall(r"(?:errorlist|notice error).*", preview.text)
    assert submit(preview, "save").status_code == 302


def linked_pages(club, viewer):
    """The words of every page of the campaign that links lead him to. An error in one is raised."""
    client, queue = signed_in(viewer), [club.url]
    for url in queue:
        response = client.get(url)
        if response.status_code == 200 and "html" in response["Content-Type"]:
            links = re.findall(rf'href="({club.url}[^"#]*)', response.text)
            queue += [link for link in dict.fromkeys(links) if link not in queue and "?" not in link]
            yield url, strip_tags(response.text)


def test_the_shipped_rules_are_public_with_origins_and_credits(client, db):
    text = client.get("/rules/").text
    assert all(word in text for word in ("Chris Parker", "Published", "Ruling", "House", "Seljuk Turks"))
    assert "Changed" not in text
    assert "[[stances]]" in client.get("/rules/rules.toml").text


def test_members_read_the_rules_and_only_organizers_edit_them(club, client):
    ann = signed_in(club.ann)
    assert "Change the rules" not in ann.get(f"{club.url}rules/").text
    assert client.get(f"{club.url}rules/").status_code == client.get(f"{club.url}rules/rules.toml").status_code == 404
    for path in (
        "edit/",
        "edit/ranks/",
        "upload/",
        "import/",
        "new-domain/",
        "domains/welsh/",
        "domains/welsh/retire/",
    ):
        assert ann.get(f"{club.url}rules/{path}").status_code == 403
        assert client.get(f"{club.url}rules/{path}").status_code == 404


@pytest.mark.parametrize("path", [f"edit/{section.key}/" for section in sections(shipped_rules())] + ["domains/scots/"])
def test_an_untouched_form_changes_nothing(visit, path):
    assert "Nothing here differs" in submit(visit(path)).text


def test_a_change_is_previewed_then_saved_as_a_version(club, visit):
    preview = submit(visit("edit/ranks/"), values={"row-2-household": "12½"})
    assert "from <del>11</del> to <ins>12½</ins>" in preview.text
    assert "Odo, Amaury, Bleddyn, Conan" in preview.text
    assert club.campaign.rules_number == 1
    assert Fields(submit(preview, "edit")).data["row-2-household"] == "12½"

    submit(preview, "save", {"note": "As in <the> book"})
    assert (club.campaign.rules_number, club.campaign.rules.rank(3).household) == (2, 1250)
    assert (
        "Baron, Household (AP) from 11 to 12½. Their reason: As in <the> book" in sentences(club.campaign.chronicle)[-1]
    )
    assert '12½<span class="badge origin bad">Changed' in visit("").text
    assert "12½" not in visit("?version=1").text
    assert visit("?version=3").status_code == visit("?version=x").status_code == 404


def test_each_field_shows_its_origin_until_it_is_edited(visit):
    form = visit("edit/stances/")
    assert 'id_row-0-hold_helptext">Published' in form.text
    assert 'id_row-2-dismount_helptext">Ruling' in form.text
    again = submit(form, "edit", {"row-0-hold": "5"}).text
    assert again.count('helptext">Edited') == again.count('id_row-0-hold_helptext">Edited') == 1


def test_pressing_save_twice_makes_one_version(club, visit):
    preview = submit(visit("edit/aftermath/"), values={"aftermath__ransom": "2"})
    submit(preview, "save")
    submit(preview, "save")
    assert club.campaign.rules_versions.count() == 2


def test_a_stale_tab_is_told_and_keeps_what_was_typed(club, visit):
    late = submit(visit("edit/stances/"), values={"row-0-hold": "5"})
    saved(submit(visit("edit/aftermath/"), values={"aftermath__ransom": "2"}))
    told = submit(late, "save")
    assert "The rules became version 2 after you opened this page" in told.text
    assert club.campaign.rules.stance("raid").hold == 4
    saved(submit(told))
    assert (club.campaign.rules.stance("raid").hold, club.campaign.rules.aftermath.ransom) == (5, 2)


def test_only_a_battle_with_a_muster_keeps_its_version(club, rules):
    mustered, waiting = club.arrange(club.ann, club.bob), club.arrange(club.olive, club.cat)
    club.roll(mustered, 0)
    revise_rules(by=club.olive, rules=edited(rules, stances__0__hold=5), version=1)
    assert [reloaded(battle).rules.stance("raid").hold for battle in (mustered, waiting)] == [4, 5]


def test_every_page_still_opens_when_what_old_battles_used_is_gone(club, rules):
    save_roster(by=club.cat, warlord=club.warlord(club.cat), stands={"spearmen": 3})
    club.fight(club.ann, club.bob, outcome(deeds=({"camps": 1}, {})))
    club.reveal(club.arrange(club.ann, club.bob))
    fresh = club.arrange(club.cat, club.olive)
    gone = edited(rules, stances__0=..., deeds__4=..., domains__0__troops__4=..., levy__method="cards")
    revise_rules(by=club.olive, rules=gone, version=1)
    club.roll(fresh, 0)
    for viewer in (club.olive, club.ann, club.cat):
        pages = dict(linked_pages(club, viewer))
        assert all(words in pages[f"{club.url}b/1/"] for words in ("Raid", "Spearmen", "Sacked a camp"))


def test_the_preview_does_not_tell_who_has_rolled(club, battle, visit):
    def preview():
        text = submit(visit("edit/stances/"), values={"row-0-hold": "5"}).text
        return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", text)

    before = preview()
    club.roll(battle, 0)
    assert preview() == before
    assert "Battle 1, Amaury against Bleddyn" in before


@pytest.mark.parametrize(
    ("path", "values", "said"),
    [
        ("domains/feudal-french/", {"row-3-min": "19"}, "Knights has a minimum of 19, above its maximum of 18"),
        ("domains/feudal-french/", {"row-3-cost": "5"}, "can field no Feudal French army in any stance"),
        ("domains/feudal-french/", {"row-0-DELETE": "on"}, "needs exactly one troop type"),
        ("domains/feudal-french/", {"name": "welsh"}, "Two domains are named"),
        ("domains/feudal-french/", {"row-8-name": "Bidets"}, "This field is required"),
        ("edit/motivations/", {"row-0-DELETE": "on"}, "Heroic cannot be removed: it is in use by Odo"),
        ("edit/motivations/", {f"row-{n}-DELETE": "on" for n in range(3)}, "There must be at least 1"),
        ("edit/motivations/", {"row-0-name": "a\0"}, "Null characters"),
        ("edit/motivations/", {"row-0-key": "Not. a key"}, "A key takes only"),
        ("edit/ranks/", {"row-1-DELETE": "on"}, "only from the top"),
        ("edit/ranks/", {"start_rank": "7"}, "there are only 6 ranks"),
        ("edit/ranks/", {"row-0-dice": "9" * 30}, "This can be at most 20"),
        ("edit/ranks/", {"row-0-household": "-1"}, "is not a number of points"),
        ("edit/ranks/", {"row-TOTAL_FORMS": "999999"}, "at most 208"),
        ("edit/ranks/", {"row-TOTAL_FORMS": "x"}, "Nothing was saved"),
        ("edit/stances/", {"row-0-ceiling": "12"}, "Raid starts at 13, above its ceiling"),
        ("edit/levy/", {"levy__card_values__K": "21"}, "This can be at most 20"),
    ],
)
def test_rules_that_cannot_work_are_refused_with_the_reason(club, visit, path, values, said):
    assert said in submit(visit(path), "save", values).text
    assert club.campaign.rules_number == 1


def test_an_empty_post_is_not_an_error(club):
    for path in ("edit/ranks/", "edit/levy/", "upload/", "import/", "new-domain/", "domains/welsh/retire/"):
        assert signed_in(club.olive).post(f"{club.url}rules/{path}").status_code == 200


def test_rows_can_be_added_and_removed(club, visit):
    saved(submit(visit("edit/motivations/"), values={"row-3-name": "Pious", "row-2-DELETE": "on"}))
    assert club.campaign.rules.deeds[0].values == {"heroic": 4, "mercenary": 2, "pious": 4}
    values = {"row-13-name": "Relic", "row-13-counts": "tally"}
    values |= {f"row-13-values__{key}": "3" for key in ("heroic", "mercenary", "pious")}
    saved(submit(submit(visit("edit/deeds/"), "more"), values=values))
    assert club.campaign.rules.deeds[-1].key == "relic"
    saved(submit(visit("edit/ranks/"), values={"row-5-DELETE": "on"}))
    assert len(club.campaign.rules.ranks) == 5


def test_a_domain_is_copied_retired_restored_and_removed(club, visit):
    saved(submit(visit("new-domain/?copy=feudal-french"), values={"name": "Normans"}))
    normans = club.campaign.rules.domain("normans")
    assert (normans.origin, normans.troops) == ("campaign", shipped_rules().domains[0].troops)
    retiring = visit("domains/normans/retire/")
    assert not club.campaign.rules.domain("normans").retired
    saved(retiring)
    assert club.campaign.rules.domain("normans").retired
    saved(visit("domains/normans/restore/"))
    saved(visit("domains/normans/remove/"))
    assert club.campaign.rules == first_release_rules()


def test_a_dead_warlords_motivation_cannot_be_removed(club, visit):
    club.fight(club.ann, club.bob, outcome(fates=("field", "killed")))
    club.campaign.warlords.filter(heads_line=True).update(motivation="raider")
    assert "in use by Bleddyn." in submit(visit("edit/motivations/"), values={"row-0-DELETE": "on"}).text
    assert "You can retire it" in signed_in(club.olive).get(f"{club.url}rules/domains/welsh/remove/", follow=True).text


def test_an_import_changes_nothing_until_it_is_confirmed(club, visit):
    checking = submit(visit("import/"), values={"table": FLEMISH})
    assert checking.text.count("Kind proposed") == 3
    assert club.campaign.rules_number == 1
    submit(checking, "save", {"row-2-kind": "levy"})
    assert [troop.kind for troop in club.campaign.rules.domain("flemish").troops] == ["warlord", "infantry", "levy"]


def test_a_failed_import_lists_its_rows_and_keeps_the_paste(club, visit):
    table = FLEMISH.replace("8-24", "24-Aug").replace("½", "half")
    failed = submit(visit("import/"), values={"table": table})
    assert all(words in failed.text for words in ("Row 4, cell C4", "Row 5, cell B5", table))
    assert club.campaign.rules_number == 1


def test_an_import_can_replace_a_domains_troops(club, visit):
    file = SimpleUploadedFile("welsh.csv", b'Unit,Cost,Stands\n"Warlord, Banner & Camp",0,1\nTEULU,1,2-9\n')
    saved(submit(submit(visit("import/"), values={"file": file, "replaces": "welsh"})))
    welsh = club.campaign.rules.domain("welsh")
    assert (welsh.name, welsh.origin, list(welsh.by_key)) == ("Welsh", "campaign", ["warlord", "teulu"])
    assert (welsh.terrain, welsh.by_key["teulu"].quality, welsh.by_key["teulu"].move) == (200, "E", 10)


def test_the_largest_list_can_be_confirmed(club, visit):
    table = "Unit,Cost,Stands\nWarlord,0,1\n" + "".join(f"Troop {n},1,0-2\n" for n in range(199))
    submit(submit(visit("import/"), values={"table": table}), "save")
    assert len(club.campaign.rules.domains[-1].troops) == 200


def test_uploads_are_rate_limited(visit, settings):
    settings.ACCOUNT_RATE_LIMITS = {"upload": "1/m/ip"}
    submit(visit("import/"), values={"table": FLEMISH})
    assert "Too many files" in submit(visit("import/"), values={"table": FLEMISH}).text
    assert "Too many files" in submit(visit("upload/"), values={"file": SimpleUploadedFile("r.toml", b"a=1")}).text


def test_a_downloaded_file_can_be_edited_and_uploaded(club, visit):
    for query, old, new in (("", b"hold = 4", b"hold = 5"), ("?domain=welsh", b"max = 20", b"max = 22")):
        file = SimpleUploadedFile("mine.toml", visit(f"rules.toml{query}").content.replace(old, new))
        saved(submit(submit(submit(visit("upload/"), values={"file": file}), "edit")))
    rules = club.campaign.rules
    assert (rules.stance("raid").hold, rules.domain("welsh").by_key["spearmen"].max) == (5, 22)
    saved(submit(visit("upload/"), values={"source": "*"}))
    assert club.campaign.rules == shipped_rules()


def test_rules_are_copied_only_from_a_campaign_that_he_runs(club, visit, rules):
    theirs = edited(rules, aftermath__ransom=1, domains__1__name="Outremer")
    found_campaign(user=club.olive.user, settings=CampaignSettings("Last year"), founder="Olive", rules=theirs)
    Club("Strangers")
    assert "Select a valid choice" in submit(visit("upload/"), values={"source": "strangers"}).text
    saved(submit(visit("upload/"), values={"source": "last-year", "taking": "rules"}))
    assert (club.campaign.rules.aftermath.ransom, club.campaign.rules.domains) == (1, rules.domains)
    saved(submit(visit("upload/"), values={"source": "last-year", "taking": "domains"}))
    assert club.campaign.rules.domains[:-1] == rules.domains
    assert club.campaign.rules.domains[-1].name == "Outremer"


def test_the_editor_shows_the_pace(visit):
    text = visit("edit/").text
    assert all(words in text for words in ("14–26", "57.6%<small>72/125", "It assumes that"))


def test_the_rules_page_takes_the_same_few_queries_with_more_versions(club, visit, rules):
    def queries():
        visit("")
        with CaptureQueriesContext(connection) as counted:
            visit("")
        return len(counted)

    first = queries()
    for version in (1, 2, 3):
        revise_rules(by=club.olive, rules=edited(rules, aftermath__ransom=version), version=version)
    assert queries() == first <= 5


def test_a_faulty_cell_keeps_what_was_typed_and_points_to_its_error(visit):
    page = submit(visit("domains/welsh/"), values={"row-1-cost": 'a "lot" <b>'})
    assert Fields(page).data["row-1-cost"] == 'a "lot" <b>'
    [cell] = re.findall(r'<input [^>]*name="row-1-cost"[^>]*>', page.text)
    assert 'aria-invalid="true" aria-describedby="id_row-1-cost_helptext id_row-1-cost_error"' in cell
    assert 'id="id_row-1-cost_helptext">Edited<' in page.text
    assert 'id="id_row-1-cost_error"' in page.text
