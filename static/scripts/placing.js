// Turns a tap on the map into the percentages that the form sends, at whatever size the picture is shown.
(() => {
  const VIEW = `dob-board ${location.pathname}`;
  const percent = (part, whole) => Math.min(Math.max((100 * part) / whole, 0), 100).toFixed(1);
  const frame = () => document.querySelector(".board-frame");
  const zoomBox = () => document.querySelector("[data-zoom]");

  function mark(form, { target, clientX, clientY }) {
    const box = target.getBoundingClientRect();
    const { across, down } = form.elements;
    across.value = percent(clientX - box.left, box.width);
    down.value = percent(clientY - box.top, box.height);
    const pin = form.querySelector("[data-tapped]");
    pin.setAttribute("x", `${across.value}%`);
    pin.setAttribute("y", `${down.value}%`);
    pin.setAttribute("visibility", "visible");
  }

  document.addEventListener("click", (event) => {
    if (!event.target.matches(".board input")) return;
    event.preventDefault();
    const { form } = event.target;
    // A key makes a click too, but it has no place.
    if (event.detail) mark(form, event);
    if (event.target.parentElement.dataset.tap === "sends") form.requestSubmit(form.querySelector(".row button"));
  });

  // The page is loaded again after each fief, and should come back showing the same part of the picture.
  function keepView() {
    const view = { isZoomed: zoomBox().checked, left: frame().scrollLeft, top: frame().scrollTop };
    withStorage(() => sessionStorage.setItem(VIEW, JSON.stringify(view)));
  }

  function showView({ isZoomed, left, top }) {
    zoomBox().checked = isZoomed;
    zoomBox().form.classList.toggle("zoomed", isZoomed);
    frame().scrollTo(left, top);
  }

  function start() {
    if (!frame()) return;
    const view = withStorage(() => JSON.parse(sessionStorage.getItem(VIEW)));
    if (view) showView(view);
    frame().addEventListener("scroll", keepView);
    zoomBox().addEventListener("change", () => {
      showView({ isZoomed: zoomBox().checked });
      keepView();
    });
  }

  document.addEventListener("dob:page", start);
  start();
})();
