from django.urls import path

from campaigns.queries.transfer.spreadsheets import SHEETS
from campaigns.urls._prefixes import CAMPAIGN
from campaigns.views.transfer import files

urlpatterns = [
    path("import/", files.import_campaign, name="import_campaign"),
    path(f"{CAMPAIGN}downloads/", files.downloads, name="downloads"),
    path(f"{CAMPAIGN}downloads/campaign.json", files.export, name="download_export"),
    path(f"{CAMPAIGN}downloads/chronicle.html", files.chronicle, name="download_chronicle"),
    *(
        path(f"{CAMPAIGN}downloads/{sheet}.csv", files.spreadsheet, {"sheet": sheet}, name=f"download_{sheet}")
        for sheet in SHEETS
    ),
]
