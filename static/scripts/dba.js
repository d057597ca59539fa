// Placing the attacker by hand. This only fills in the form: the server judges the position and draws it again.
const answer = document.getElementById("answer");
const { x, y, facing } = document.getElementById("question").elements;
const STEP = 5; // millimeters
const TURN = 15; // degrees
const KNOB = 14; // how near to the knob a press must be, in millimeters
// While a drag lasts: whether it turns the attacker, and how far from his position he was gripped.
let drag = null;

// Where the pointer is, in the coordinates of an SVG element.
function pointerIn(event, element) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(element.getScreenCTM().inverse());
}

function setRounded(input, value, step) {
  const rounded = Math.round(value / step) * step;
  input.value = Math.min(Math.max(rounded, input.min), input.max);
}

function follow(event) {
  const attacker = answer.querySelector(".movable");
  if (!drag || !attacker) return;
  const point = pointerIn(event, attacker.ownerSVGElement);
  if (drag.isTurning) {
    const radians = Math.atan2(point.x - x.value, y.value - point.y);
    const degrees = (radians * 180) / Math.PI;
    setRounded(facing, (degrees + 360) % 360, TURN);
  } else {
    setRounded(x, point.x - drag.grip.x, STEP);
    setRounded(y, point.y - drag.grip.y, STEP);
  }
  attacker.setAttribute("transform", `translate(${x.value} ${y.value}) rotate(${facing.value})`);
}

answer.addEventListener("pointerdown", (event) => {
  const table = event.target.closest("svg");
  const knob = table?.querySelector(".handle");
  if (!knob || event.button) return;
  const point = pointerIn(event, table);
  const fromAttacker = pointerIn(event, knob);
  const distanceToKnob = Math.hypot(fromAttacker.x, fromAttacker.y - knob.cy.baseVal.value);
  const isOnAttacker = event.target.closest(".movable");
  const grip = isOnAttacker ? { x: point.x - x.value, y: point.y - y.value } : { x: 0, y: 0 };
  drag = { isTurning: distanceToKnob < KNOB, grip };
  answer.setPointerCapture(event.pointerId);
  follow(event);
});

answer.addEventListener("pointermove", follow);

answer.addEventListener("lostpointercapture", () => {
  if (drag) x.dispatchEvent(new Event("input", { bubbles: true }));
  drag = null;
});
