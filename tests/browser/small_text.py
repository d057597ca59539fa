"""Finds text that is drawn smaller than 14 px. Text in a picture is measured as the picture is scaled."""

_SCRIPT = """() => {
  const found = new Set();
  const measure = (element, words) => {
    if (!words.trim() || element.closest(".unseen, title, desc, option")) return;
    if (!element.checkVisibility({ visibilityProperty: true })) return;
    const matrix = element.getScreenCTM?.();
    const size = parseFloat(getComputedStyle(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
    // A size of 0 hides a name that a shield stands for.
    if (size === 0 || size >= 13.95) return;
    found.add(`${size.toFixed(1)} px: <${element.localName}> ${words.trim().slice(0, 40)}`);
  };
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) measure(walker.currentNode.parentElement, walker.currentNode.data);
  const fields = "select, textarea, input:not([type=checkbox], [type=radio], [type=range])";
  for (const field of document.querySelectorAll(fields)) measure(field, field.name);
  return [...found];
}"""


def small_text(page):
    return page.evaluate(_SCRIPT)
