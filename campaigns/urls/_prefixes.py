"""How the addresses of a campaign and of its parts begin."""

CAMPAIGN = "c/<slug:slug>/"
SEAT = f"{CAMPAIGN}p/<int:number>/"
WARLORD = f"{CAMPAIGN}w/<int:number>/"
ROUND = f"{CAMPAIGN}r/<int:number>/"
BATTLE = f"{CAMPAIGN}b/<int:number>/"
PARTICIPANT = f"{BATTLE}s/<int:index>/"
