"""How the site plays a solo player's rivals. All of it is house material."""
