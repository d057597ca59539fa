// Placing the attacker by hand. This only fills in the form: the server judges the position and draws it again.
const answer = document.getElementById("answer");
const { x, y, facing } = document.getElementById("question").elements;
const STEP = 5; // millimeters
const TURN = 15; // degrees
const KNOB = 14; // how near to the knob a press must be, in millimeters
let drag = null;

function onTable(event, element) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(element.getScreenCTM().inverse());
}

function set(input, value, step) {
  input.value = Math.min(Math.max(Math.round(value / step) * step, input.min), input.max);
}

function follow(event) {
  const attacker = answer.querySelector(".movable");
  if (!drag || !attacker) return;
  const point = onTable(event, attacker.ownerSVGElement);
  if (drag.turning) {
    set(facing, ((Math.atan2(point.x - x.value, y.value - point.y) * 180) / Math.PI + 360) % 360, TURN);
  } else {
    set(x, point.x - drag.x, STEP);
    set(y, point.y - drag.y, STEP);
  }
  attacker.setAttribute("transform", `translate(${x.value} ${y.value}) rotate(${facing.value})`);
}

answer.addEventListener("pointerdown", (event) => {
  const table = event.target.closest("svg");
  const knob = table?.querySelector(".handle");
  if (!knob || event.button) return;
  const point = onTable(event, table);
  const near = onTable(event, knob);
  const turning = Math.hypot(near.x, near.y - knob.cy.baseVal.value) < KNOB;
  const held = event.target.closest(".movable");
  drag = { turning, x: held ? point.x - x.value : 0, y: held ? point.y - y.value : 0 };
  answer.setPointerCapture(event.pointerId);
  follow(event);
});

answer.addEventListener("pointermove", follow);

answer.addEventListener("lostpointercapture", () => {
  if (drag) x.dispatchEvent(new Event("input", { bubbles: true }));
  drag = null;
});
