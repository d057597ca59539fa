"""Every route, with the people whom it admits. A route that is not listed here fails the walk."""

import re
from functools import cache
from urllib.parse import urlsplit

from django.urls import get_resolver, resolve, reverse

# Ann is the owner: side 0 of the battle, seat 2 and warlord 2, and she wrote post 1. Bob is her opponent.
EVERYONE = frozenset({"visitor", "outsider", "removed", "owner", "opponent", "third", "organizer"})
MEMBERS = EVERYONE - {"visitor", "outsider", "removed"}
READERS = "members, and everyone if the campaign is public"
# Of the photo that Ann added.
PHOTO_KEY = "f" * 32

_AUDIENCES = {
    EVERYONE: """home poll table_poll healthz calculator solo rules rules_file umpire umpire_aid link device_link
        stop_mail calendar_feed account_signup account_login account_logout account_inactive account_reset_password
        take_back guides guide
        account_reset_password_done account_reset_password_from_key account_key come_back waiting waiting_poll""",
    EVERYONE - {"visitor"}: """found found_tournament import_campaign account account_set_password account_mail
        account_delete account_devices account_sign_out_others account_change_password account_new_key
        account_send_code account_verify_mail""",
    READERS: """campaign battle battles round warlord chronicle standings proof feed news table campaign_rules
        campaign_rules_file campaign_umpire downloads download_chronicle download_standings download_battles
        download_ledger table_sync print_battle print_warlord print_pairings print_standings
        map fief factions print_blank_battle campaign_umpire_aid picture
        dispatch dispatch_picture battle_picture warlord_picture
        photos photo scenarios victory""",
    MEMBERS: """choose_faction play_now play_now_poll play_with who_played challenge calendar pin add_photo
        add_battle_photo""",
    frozenset({"owner"}): """orders roll create_warlord roster advance warlord_arms biography edit_post owned_stands
        caption_photo""",
    frozenset({"opponent"}): "accept_challenge",
    frozenset({"owner", "opponent"}): """strike_record decline_challenge write_report table_end pass_phone
        guest_ambushes guest_confirm exchange_spoils""",
    frozenset({"owner", "organizer"}): """seat rename_seat seat_status edit_warlord warlord_pronoun remove_post
        add_warlord_photo remove_photo""",
    frozenset({"owner", "opponent", "organizer"}): "report confirm record_game name_battle",
    frozenset({"organizer"}): """act_for mend_levy mend_list rule amend void manage_battle deadlines postpone call_off
        forfeit players invite_all open_joining close_joining invite seat_office reissue adjust_honor post_news
        remove_biography desk campaign_settings end_campaign reopen_campaign archive_campaign delete_campaign open_round
        close_round postpone_round arrange rules_editor edit_rules adopt_rules import_domain new_domain edit_domain
        retire_domain restore_domain remove_domain download_export add_ruling change_ruling remove_ruling
        print_invitations delete_seat answer_request apply_deadline withdraw_round
        name_factions place_players abolish_factions
        introduction round_story battle_scenario write_scenario edit_scenario delete_scenario
        draw_realm rename_fief grant_fief
        own_map upload_map rework_map list_fief_names remove_fief use_own_map discard_own_map add_fief
        add_banner choose_banner redate
        discord drop_warlord next_season correct_opening paper_campaign adopt_newer_values
        next_battle rival_domains add_rivals play_on correct_victory""",
}
AUDIENCE = {name: audience for audience, names in _AUDIENCES.items() for name in names.split()}


def routes(patterns=None):
    """Each route's name and pattern, from the URL configuration itself."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        yield from routes(entry.url_patterns) if hasattr(entry, "url_patterns") else [(entry.name, entry.pattern)]


@cache
def route_of(url):
    return resolve(urlsplit(url).path).url_name


def urls(slug, battle, tokens, seat=2, index=0, warlord=None):
    """A URL for every route, by name. `tokens` gives the secret of each route that has one."""
    found = {}
    for name, pattern in routes():
        text = str(pattern)
        numbers = {"b": battle.number, "r": battle.round.number, "p": seat, "w": warlord or seat}
        numbered = re.search(r"(\w+)/<int:number>", text)
        values = {
            "slug": slug,
            "number": numbers.get(numbered and numbered[1], 1),
            "index": index,
            "stamp": battle.stamp,
            "taps": 0,
            "key": "stances" if name == "edit_rules" else PHOTO_KEY if "photos/" in text else "scots",
            "name": "contact",
            "page": "player",
            "token": tokens.get(name, "no-such-token"),
            "lineup": "2v3",
            "size": "small",
            "uidb36": "1",
        }
        found[name] = reverse(name, kwargs={key: values[key] for key in pattern.regex.groupindex})
    return found
