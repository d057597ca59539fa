"""Filters that say why a task is not to be offered: `{% if not battle|obstacle_to_postpone %}`."""

from django import template

from campaigns.queries import obstacles

register = template.Library()
register.filter("obstacle_to_amend", obstacles.to_amend)
register.filter("obstacle_to_arrange", obstacles.to_arrange)
register.filter("obstacle_to_buy", obstacles.to_buy)
register.filter("obstacle_to_challenge", obstacles.to_challenge)
register.filter("obstacle_to_forfeit", obstacles.to_forfeit)
register.filter("obstacle_to_mend_levy", obstacles.to_mend_levy)
register.filter("obstacle_to_postpone", obstacles.to_postpone)
register.filter("obstacle_to_reissue", obstacles.to_reissue)
register.filter("obstacle_to_remove_domain", obstacles.to_remove_domain)
register.filter("obstacle_to_void", obstacles.to_void)
register.filter("obstacle_to_withdraw_round", obstacles.to_withdraw_round)
register.filter("obstacle_to_write", obstacles.to_write)
