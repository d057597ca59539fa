// The elements whose text might have too little contrast. axe is slow to work out what lies behind each word, and need
// not for text in a plain colour that stands out from its own background and from every other that it touches.
function doubtfulText() {
  const LEAST_CONTRAST = 4.55;

  // Anything but an opaque colour gives NaN, which stands out from nothing.
  function luminance(colour) {
    const channels = colour.match(/^rgb\((\d+), (\d+), (\d+)\)$/)?.slice(1) ?? [];
    const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = channels.map((channel) => linear(channel / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }

  const contrast = (a, b) => (Math.max(a, b) + 0.05) / (Math.min(a, b) + 0.05);
  const touches = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const covers = (a, b) => a.left <= b.left && b.right <= a.right && a.top <= b.top && b.bottom <= a.bottom;

  // The elements that have a background, each after its ancestors, and those that are mixed with what is behind them.
  const backgrounds = [];
  const mixed = [];
  for (const element of document.querySelectorAll("*")) {
    const { backgroundColor, opacity, mixBlendMode } = getComputedStyle(element);
    if (opacity !== "1" || mixBlendMode !== "normal") mixed.push(element);
    if (backgroundColor === "rgba(0, 0, 0, 0)") continue;
    backgrounds.push({ element, box: element.getBoundingClientRect(), light: luminance(backgroundColor) });
  }
  const isMixed = (element) => mixed.some((other) => other.contains(element));

  function standsOut(element, box) {
    const { webkitTextFillColor, webkitTextStrokeWidth, textShadow } = getComputedStyle(element);
    if (isMixed(element) || webkitTextStrokeWidth !== "0px" || textShadow !== "none") return false;
    const own = backgrounds.findLast((background) => background.element.contains(element));
    if (!own || !covers(own.box, box)) return false;
    const others = backgrounds.filter((other) => touches(other.box, box) && !other.element.contains(element));
    const ink = luminance(webkitTextFillColor);
    return [own, ...others].every((each) => !isMixed(each.element) && contrast(ink, each.light) >= LEAST_CONTRAST);
  }

  const doubtful = new Set();
  function consider(element, shape) {
    if (shape.getClientRects().length && !standsOut(element, shape.getBoundingClientRect())) doubtful.add(element);
  }

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const words = document.createRange();
  while (walker.nextNode()) {
    words.selectNode(walker.currentNode);
    if (walker.currentNode.data.trim()) consider(walker.currentNode.parentElement, words);
  }
  for (const field of document.querySelectorAll("input, select, textarea")) consider(field, field);
  return [...doubtful];
}
