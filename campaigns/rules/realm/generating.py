"""Makes a realm from a seed."""

from campaigns.rules.realm.geography import FIEFS_PER_PLAYER, MOST_FIEFS, Fief, Geography


def generate(seed: int, players: int) -> Geography:
    count = min(max(players * FIEFS_PER_PLAYER, 20), MOST_FIEFS)
    corners = [(n % 10 * 100, n // 10 * 100) for n in range(count)]
    fiefs = [
        Fief(number=n, name=f"Fief {n}", x=x + 50 + seed % 7, y=y + 50, outline=f"M{x} {y}h100v100h-100z")
        for n, (x, y) in enumerate(corners, 1)
    ]
    return Geography(width=1000, height=corners[-1][1] + 100, fiefs=fiefs)
