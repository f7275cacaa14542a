// Moving the points by mouse, touch or keyboard. Python draws them; over each lies a clear button.
// A place is [across, down], in shares of the picture's size.
// `move(i, place, done)` puts point i there, or with no place removes it. In a drag, done is false.
function makeBoard(move) {
  const [board, layer, add, remove] = ["board", "points", "add", "remove"].map((id) => document.getElementById(id));
  const SLIP = 5; // pixels that a finger may slide in a mere tap
  let handles, chosen = -1, drag = null;

  function choose(i, focus = true) {
    chosen = i;
    [...layer.children].forEach((button, j) => button.classList.toggle("chosen", i === j));
    remove.disabled = i < 0;
    if (focus) (layer.children[i] ?? add).focus({ preventScroll: true });
  }

  function addAt(place) {
    const count = handles.places.length;
    move(count, place, true);
    choose(count);
  }

  function removePoint(i) {
    move(i, null, true);
    choose(Math.min(i, layer.children.length - 1));
  }

  function placeOf(event) {
    const box = board.getBoundingClientRect();
    return [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height];
  }

  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

  layer.addEventListener("focusin", (event) => choose([...layer.children].indexOf(event.target), false));
  layer.addEventListener("pointerdown", (event) => {
    if (event.button || drag) return;
    const from = placeOf(event), away = handles.places.map((place) => distance(place, from));
    event.preventDefault();
    choose(away.indexOf(Math.min(...away))); // buttons overlap, so take the nearest
    drag = { i: chosen, start: handles.places[chosen], from, to: null };
    layer.setPointerCapture(event.pointerId);
  });
  layer.addEventListener("pointermove", (event) => {
    const now = placeOf(event);
    if (!drag || (!drag.to && distance(now, drag.from) * board.clientWidth < SLIP)) return;
    drag.to = drag.start.map((x, j) => x + now[j] - drag.from[j]);
    move(drag.i, drag.to, false);
  });
  // Chromium takes a quick drag for a fling, even where nothing scrolls, and spends the next tap on stopping it.
  layer.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  layer.addEventListener("lostpointercapture", () => {
    const { i, to } = drag ?? {};
    drag = null;
    if (to) move(i, to, true), choose(i);
  });
  layer.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (drag || event.altKey || event.metaKey || !(way || ["Delete", "Backspace"].includes(event.key))) return;
    event.preventDefault();
    const i = chosen;
    if (!way) return removePoint(i);
    move(i, handles.places[i].map((x, j) => x + way[j] * handles.step[j]), true);
    choose(i);
  });
  board.addEventListener("click", (event) => handles && !layer.contains(event.target) && addAt(placeOf(event)));
  remove.onclick = () => removePoint(chosen);
  add.onclick = () => {
    const place = [0.5625, 0.455]; // the middle of the grid
    while (handles.places.some((other) => distance(other, place) < 0.02)) place[0] += 0.05;
    addAt(place);
  };

  return function show(newHandles) {
    handles = newHandles;
    const places = handles?.places ?? [];
    while (layer.children.length > places.length) layer.lastChild.remove();
    places.forEach(([across, down], i) => {
      const button = layer.children[i] ?? layer.appendChild(document.createElement("button"));
      Object.assign(button.style, { left: `${100 * across}%`, top: `${100 * down}%` });
      button.setAttribute("aria-label", `Point ${i + 1}, at ${handles.names[i]}`);
    });
    choose(drag ? drag.i : [...layer.children].indexOf(document.activeElement), false);
  };
}
