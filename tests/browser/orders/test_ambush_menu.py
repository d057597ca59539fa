from tests.browser import steps
from tests.browser.steps import press

WIDTH_LACKING = """(menu) => {
  const unconfined = menu.cloneNode(true);
  unconfined.style.cssText = "position: absolute; width: max-content";
  document.body.append(unconfined);
  const lacking = unconfined.offsetWidth - menu.offsetWidth;
  unconfined.remove();
  return lacking;
}"""


def test_the_ambush_menu_shows_its_longest_troop_whole_on_a_small_phone(device, club, battle):
    club.roll(battle, 0)
    ann = device(club.ann.user)
    steps.go_to_battle(ann)
    press(ann, "Choose raid")
    assert ann.get_by_role("combobox", name="Ambush 1").evaluate(WIDTH_LACKING) <= 0
    steps.look(ann, "ambush-menu")
