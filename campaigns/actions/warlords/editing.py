"""Creating a warlord, and what his player may change or buy."""

from django.core.exceptions import PermissionDenied

from campaigns.access import Viewer
from campaigns.actions.ledger import posting
from campaigns.actions.orders.mustering import battle_mustered_for
from campaigns.actions.realm import holdings
from campaigns.actions.references import seat_ref, warlord_ref
from campaigns.actions.solo.conquest import end_if_conquered
from campaigns.actions.transaction import Act, writing, writing_story
from campaigns.actions.warlords.succession import free_arms, raise_warlord, require_free_name
from campaigns.models import Seat, Warlord
from campaigns.models.battles import UNSETTLED
from campaigns.queries import obstacles
from campaigns.queries.ledger.events import totals
from campaigns.queries.results.recorded_games import recorded_games_of
from campaigns.rules.ledger import Bought
from campaigns.rules.orders import army, fill, legality
from campaigns.rules.refusal import Refusal, refusal, refuse_any, refuse_if
from campaigns.rules.warlords import advancement
from campaigns.rules.warlords.pronouns import Pronoun
from campaigns.text.events.ledger import PurchaseNote
from campaigns.text.events.references import ActorRef
from campaigns.text.events.warlords import Allegiance, HonorSpent, WarlordChanged, WarlordRaised


def create_warlord(
    *, by: Viewer, seat: Seat, name: str, motivation: str, domain: str, pronoun: Pronoun = "he"
) -> Warlord:
    with writing(by) as act:
        seat = _managed(act, act.seat(seat))
        rules = act.campaign.rules
        refuse_if(obstacles.to_create_warlord(act.campaign, seat))
        require_free_name(act, name)
        require_open(act, motivation, domain)
        warlord = Warlord(
            seat=seat,
            name=name,
            pronoun=pronoun,
            motivation=motivation,
            domain=domain,
            arms=free_arms(act),
            rank=rules.start_rank,
        )
        raise_warlord(act, warlord)
        seat.plays = True
        seat.save(update_fields=["plays"])
        raised = WarlordRaised(
            warlord=warlord_ref(warlord),
            seat=seat_ref(seat),
            motivation=rules.motivation(motivation).name,
            rank=None if rules.event else rules.rank(warlord.rank).name,
            domain=rules.domain(domain).name,
            entered_by=act.actor_unless(seat),
        )
        act.record(raised)
    return warlord


def require_open(act: Act, motivation: str, domain: str) -> None:
    act.campaign.rules.motivation(motivation)
    if (chosen := act.campaign.rules.domain(domain)).retired:
        raise refusal("domain-retired", f"{chosen.name} has been retired. Choose another domain.")


def _managed(act: Act, seat: Seat) -> Seat:
    if not act.by.may_manage(seat):
        raise PermissionDenied("That is another player’s warlord.")
    return seat


def _living(act: Act, warlord: Warlord) -> Warlord:
    found = act.warlord(warlord)
    if not (found and found.heads_line):
        raise refusal("not-living", f"{warlord.name} no longer leads the family.")
    return found


def change_warlord(
    *, by: Viewer, warlord: Warlord, name: str, motivation: str, domain: str, pronoun: Pronoun | None = None
) -> None:
    """Name and pronoun can always change. The motivation can until the first muster, and so can a founder's domain."""
    with writing(by) as act:
        warlord = _living(act, warlord)
        rules = act.campaign.rules
        allegiance = None
        if (motivation, domain) != (warlord.motivation, warlord.domain):
            _managed(act, warlord.seat)
            if warlord.musterings.exists():
                raise refusal(
                    "has-mustered", f"{warlord.name} has rolled for a battle, so motivation and domain are fixed."
                )
            if recorded_games_of(warlord).exists():
                raise refusal("has-fought", f"{warlord.name} has fought, so motivation and domain are fixed.")
            if domain != warlord.domain:
                if warlord.generation > 1:
                    raise refusal("heir-domain", "An heir keeps the family’s domain.")
                require_open(act, motivation, domain)
                warlord.roster = {}
                warlord.owned = {}
            allegiance = Allegiance(motivation=rules.motivation(motivation).name, domain=rules.domain(domain).name)
        is_renamed = name != warlord.name
        if pronoun and pronoun != warlord.pronoun:
            _require_may_name(act, warlord)
            warlord.pronoun = pronoun
        if is_renamed:
            _require_may_name(act, warlord)
            require_free_name(act, name, warlord.pk)
        if is_renamed or allegiance:
            changed = WarlordChanged(
                warlord=warlord_ref(warlord),
                old_name=warlord.name if is_renamed else None,
                new_name=name if is_renamed else None,
                allegiance=allegiance,
                entered_by=act.actor_unless(warlord.seat),
            )
            act.record(changed)
        warlord.name = name
        warlord.motivation = motivation
        warlord.domain = domain
        warlord.save()


def change_pronoun(*, by: Viewer, warlord: Warlord, pronoun: Pronoun) -> None:
    """Of any warlord, even one who has fallen. The chronicle follows it, and makes no entry of it."""
    with writing_story(by) as act:
        _require_may_name(act, warlord)
        if not act.campaign.warlords.filter(pk=warlord.pk).update(pronoun=pronoun):
            raise refusal("not-living", f"{warlord.name} is no longer in the campaign.")


def _require_may_name(act: Act, warlord: Warlord) -> None:
    if not act.by.is_organizer:
        _managed(act, warlord.seat)


def save_roster(*, by: Viewer, warlord: Warlord, stands: army.Stands) -> None:
    with writing(by) as act:
        act.is_public = False
        warlord = _living(act, warlord)
        rules = act.campaign.rules
        if not act.by.holds(warlord.seat_id):
            raise PermissionDenied("Only a warlord’s own player can keep the roster.")
        domain = rules.domain(warlord.domain)
        refuse_any(legality.roster_problems(rules, domain, fill.roster_budget(rules, warlord.estate), stands))
        warlord.roster = army.present(stands)
        warlord.save(update_fields=["roster"])


def save_owned_stands(*, by: Viewer, warlord: Warlord, stands: army.Stands, version: str) -> None:
    """A type that `stands` leaves out has no limit. A count is kept for any type that has since left his list."""
    with writing(by) as act:
        act.is_public = False
        warlord = _living(act, warlord)
        if not act.by.holds(warlord.seat_id):
            raise PermissionDenied("Only a warlord’s own player can say which stands they own.")
        domain = act.campaign.rules.domain(warlord.domain)
        owned = {key: count for key, count in warlord.owned.items() if key not in domain.by_key}
        owned |= {key: count for key, count in stands.items() if key in domain.by_key}
        if owned != warlord.owned and version != warlord.owned_version:
            message = "Your stands were changed after you opened this page. Save again to put these in their place."
            raise refusal("stale", message)
        warlord.owned = owned
        warlord.save(update_fields=["owned"])


def buy(*, by: Viewer, warlord: Warlord, item: str, level: int) -> advancement.Offer:
    """Buy one step. The form names the `level` that it offered, so that pressing twice buys once."""
    with writing(by) as act:
        warlord = _living(act, warlord)
        _managed(act, warlord.seat)
        refuse_if(obstacles.to_buy(act.by, warlord.seat))
        offers = advancement.offers(act.campaign.rules, warlord.estate)
        offer = next((offer for offer in offers if (offer.item, offer.level) == (item, level)), None)
        if not offer:
            raise refusal("not-offered", f"{warlord.name} has that already, or cannot take that step.")
        if number := battle_mustered_for(warlord):
            raise refusal(
                "mustered",
                f"{warlord.name} has rolled the levy, and can buy nothing until battle {number} is settled.",
            )
        if awaiting := recorded_games_of(warlord).filter(status__in=UNSETTLED).first():
            message = f"{warlord.name} can buy nothing until battle {awaiting.number} is confirmed or removed."
            raise refusal("recorded-game", message)
        if problem := offer.made_to(warlord.pronouns).problem(totals(warlord.seat_id).purse):
            raise Refusal(problem)
        purchase(act, warlord, offer, entered_by=act.actor_unless(warlord.seat))
        end_if_conquered(act)
    return offer.made_to(warlord.pronouns)


def purchase(act: Act, warlord: Warlord, offer: advancement.Offer, *, entered_by: ActorRef | None) -> None:
    """The caller has checked that he may have it, and can pay."""
    bought = Bought(act.next_moment(), warlord.seat_id, offer.item, offer.level, offer.price)
    posting.post_purchase(act, warlord, bought, PurchaseNote(purchase=offer.name))
    holdings.after_purchase(act, warlord.seat, offer.item, bought.moment)
    act.record(HonorSpent(warlord=warlord_ref(warlord), price=offer.price, purchase=offer.name, entered_by=entered_by))
