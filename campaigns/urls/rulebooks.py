from django.urls import path

from campaigns.views.campaign import tournaments
from campaigns.views.rulebooks import editor as rules_editor
from campaigns.views.rulebooks import reference as rulebooks

_RULES = "c/<slug:slug>/rules/"
_DOMAIN = f"{_RULES}domains/<slug:key>/"

urlpatterns = [
    path("new/tournament/", tournaments.found, name="found_tournament"),
    path("rules/", rulebooks.shipped, name="rules"),
    path("rules/rules.toml", rulebooks.shipped_file, name="rules_file"),
    path(_RULES, rulebooks.campaign_rules, name="campaign_rules"),
    path(f"{_RULES}rules.toml", rulebooks.campaign_file, name="campaign_rules_file"),
    path(f"{_RULES}edit/", rules_editor.editor, name="rules_editor"),
    path(f"{_RULES}edit/<slug:key>/", rules_editor.edit_section, name="edit_rules"),
    path(f"{_RULES}upload/", rules_editor.adopt_rules, name="adopt_rules"),
    path(f"{_RULES}import/", rules_editor.import_domain, name="import_domain"),
    path(f"{_RULES}new-domain/", rules_editor.new_domain, name="new_domain"),
    path(_DOMAIN, rules_editor.edit_domain, name="edit_domain"),
    *(
        path(f"{_DOMAIN}{verb}/", rules_editor.shelve_domain, {"verb": verb}, name=f"{verb}_domain")
        for verb in ("retire", "restore", "remove")
    ),
]
