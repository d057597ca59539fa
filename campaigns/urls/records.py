from django.urls import path

from campaigns.queries.transfer.spreadsheets import SHEETS
from campaigns.views.transfer import files as records

urlpatterns = [
    path("import/", records.import_campaign, name="import_campaign"),
    path("c/<slug:slug>/downloads/", records.downloads, name="downloads"),
    path("c/<slug:slug>/downloads/campaign.json", records.export, name="download_export"),
    path("c/<slug:slug>/downloads/chronicle.html", records.chronicle, name="download_chronicle"),
    *(
        path(f"c/<slug:slug>/downloads/{sheet}.csv", records.spreadsheet, {"sheet": sheet}, name=f"download_{sheet}")
        for sheet in SHEETS
    ),
]
