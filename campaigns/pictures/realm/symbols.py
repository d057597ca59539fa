"""The little pictures on a map, each drawn round its own origin. Their colours are in map.css."""

CASTLE = (
    '<path class="map-pennon" d="M-16-27v-10l10 2.5-10 2.5M16-27v-10l10 2.5-10 2.5"/>'
    '<path class="map-stone" d="M-12 1v-29h4v3h5v-3h6v3h5v-3h4v29z"/>'
    '<path class="map-stone" d="M-23 2l1-21-2-2v-7h4v3h2v-3h4v3h2v-3h4v7l-2 2v21z'
    'M23 2l-1-21 2-2v-7h-4v3h-2v-3h-4v3h-2v-3h-4v7l2 2v21z"/>'
    '<path class="map-slit" d="M-16-16v5m0 5v4M16-16v5m0 5v4"/>'
)
FIRE = (
    '<path class="map-flame" d="M0 1C-19 2-25-9-20-21c1 4 3 5 5 6-3-8 0-14 5-18-1 5 1 7 3 8-1-7 3-12 9-15-2 7 4 9 5 15'
    ' 3-1 4-4 4-7 5 5 6 11 4 17 3-1 4-3 5-6C25-9 19 2 0 1z"/>'
    '<path class="map-glow" d="M0 0c-13 0-18-4-17-11l6 3c-2-6-1-11 1-14'
    'l5 4 5-13 5 13 5-4c2 3 3 8 1 14l6-3C18-4 13 0 0 0z"/>'
)
VILLAGE = (
    '<path class="map-wall" d="M-11 0v-6h10v6zM-1 0v-12h6V0zM5 0v-5h7v5z"/>'
    '<path class="map-roof" d="M-12-6l3-4h8v4zM-2-12l4-8 4 8zM5-5v-4h5l3 4z"/>'
)
ROSE = (
    '<circle class="dial" r="30"/><circle class="ticks" r="27"/><circle class="line" r="24"/>'
    '<path class="pale" d="M0-7 20-20 7 0 20 20 0 7-20 20-7 0-20-20z"/>'
    '<path class="pale" d="M0-39 6-6 39 0 6 6 0 39-6 6-39 0-6-6z"/>'
    '<path class="dark" d="M0 0H39L6 6zV39L-6 6zH-39L-6-6z"/><path class="red" d="M0 0V-39L6-6z"/>'
    '<circle class="gilt" r="3"/><path class="line" d="M-3-42v-8l6 8v-8"/>'
)
RHUMBS = (
    '<path class="rhumbs" d="M-3000 0H3000M0-3000V3000M-3000-3000 3000 3000M3000-3000-3000 3000'
    'M-3000-1243 3000 1243M-3000 1243 3000-1243M-1243-3000 1243 3000M1243-3000-1243 3000"/>'
)

# By the layer of the terrain whose points bear them, from the lowest.
AT_SEA = {
    "waves": '<path class="wave" d="M-12 0q4 0 6-4 2 4 6 4t6-4q2 4 6 4"/>',
    "compass": RHUMBS + ROSE,
    "great-compass": f'{RHUMBS}<g transform="scale(1.8)">{ROSE}</g>',
    "ships": (
        '<path class="line" d="M0 12v-42M0-24-25 4M0-24 25 3"/><path class="red" d="M0-31l14 2-14 4z"/>'
        '<path class="pale" d="M-13-21h25q8 12 1 24-12-4-25 0 6-12-1-24z"/>'
        '<path class="cross" d="M3-18v16M-5-11h17"/>'
        '<path class="hull" d="M-27 2h11l2 6q15 3 29 0l3-6h10Q24 16 16 20h-33Q-25 14-27 2z"/>'
        '<path class="wave" d="M-33 22q5 0 8-4 3 4 8 4t8-4q3 4 9 4t9-4q3 4 8 4t8-4q3 4 8 4"/>'
    ),
    "serpents": (
        '<path class="scales" d="M-24 10c-4-9 2-15-1-19l-11 2 4-4-5-3c6-6 17-7 19 3 1 8-2 13 2 21z'
        'M-10 10c0-20 24-20 24 0H7c0-11-10-11-10 0zM20 10c2-11 11-8 12-19l6 4c-3 8-10 7-11 15z"/>'
        '<path class="line" d="M-26-14h1"/>'
        '<path class="wave" d="M-32 12q6 1 12-2 7 4 14 0 8 4 16 0 7 4 14 0 5 3 11 2"/>'
    ),
}
ASHORE = {
    "heath": '<path class="grass" d="M-5 2h10M0 0v-5M-2 0l-2-3M2 0l2-3"/>',
    "hills": '<path class="hill" d="M-14 5Q-6-7 0-7T14 5"/><path class="shade" d="M0-7Q6-7 14 5H5Q6-2 0-7"/>',
    "peaks": (
        '<path class="hill" d="M-17 9-9-4l3 1L0-15 7-4l2-1 8 14"/>'
        '<path class="shade" d="M0-15 7-4l2-1 8 14H3L0 3l2-5-3-4z"/>'
    ),
    "oaks": '<path class="oak" d="M0 8V4C-8 6-9-2-5-3-5-10 5-10 5-3 9-2 8 6 0 4"/>',
    "pines": '<path class="pine" d="M0 8V5h-6l3-6h-2l5-9 5 9H3l3 6H0"/>',
}
