from django.urls import path

from campaigns.urls._prefixes import CAMPAIGN
from campaigns.views.rulebooks import editor, reference

_RULES = f"{CAMPAIGN}rules/"
_DOMAIN = f"{_RULES}domains/<slug:key>/"

urlpatterns = [
    path("rules/", reference.shipped, name="rules"),
    path("rules/rules.toml", reference.shipped_file, name="rules_file"),
    path(_RULES, reference.campaign_rules, name="campaign_rules"),
    path(f"{_RULES}rules.toml", reference.campaign_file, name="campaign_rules_file"),
    path(f"{_RULES}edit/", editor.editor, name="rules_editor"),
    path(f"{_RULES}edit/<slug:key>/", editor.edit_section, name="edit_rules"),
    path(f"{_RULES}upload/", editor.adopt_rules, name="adopt_rules"),
    path(f"{_RULES}newer-values/", editor.adopt_newer_values, name="adopt_newer_values"),
    path(f"{_RULES}import/", editor.import_domain, name="import_domain"),
    path(f"{_RULES}new-domain/", editor.new_domain, name="new_domain"),
    path(_DOMAIN, editor.edit_domain, name="edit_domain"),
    *(
        path(f"{_DOMAIN}{verb}/", editor.shelve_domain, {"verb": verb}, name=f"{verb}_domain")
        for verb in ("retire", "restore", "remove")
    ),
]
