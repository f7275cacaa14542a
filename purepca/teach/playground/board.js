// The grid of points, moved by mouse, touch or keyboard. It knows nothing of PCA.
// `moved(points, done)` is called on every change, with done false in the middle of a drag.
function makeBoard(reach, moved) {
  const svg = document.getElementById("grid"), layer = document.getElementById("points");
  const remove = document.getElementById("remove");
  const snap = (x) => Math.max(-reach, Math.min(reach, Math.round(x))) + 0;
  let points = [], chosen = -1, dragging = false;
  const isLive = () => !document.getElementById("play").disabled;

  function draw() {
    while (layer.children.length > points.length) layer.lastChild.remove();
    while (layer.children.length < points.length)
      layer.insertAdjacentHTML("beforeend",
        '<g tabindex="0" role="button"><circle r="0.8"></circle><circle r="0.28"></circle></g>');
    points.forEach(({ x, y, group }, i) => {
      const mark = layer.children[i];
      mark.setAttribute("transform", `translate(${x} ${-y})`);
      mark.setAttribute("class", `point group${group}${i === chosen ? " chosen" : ""}`);
      mark.setAttribute("aria-label", `Point ${i + 1}, at ${x}, ${y}`);
    });
    remove.disabled = chosen < 0;
  }

  function change(done = true) {
    draw();
    moved(points, done);
  }

  function add(x, y) {
    chosen = points.push({ x, y, group: 0 }) - 1;
    change();
    layer.lastChild.focus({ preventScroll: true });
  }

  function removeChosen() {
    points.splice(chosen, 1);
    chosen = Math.min(chosen, points.length - 1);
    change();
    layer.children[chosen]?.focus({ preventScroll: true });
  }

  const place = (event) => {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    return { x: at.x, y: -at.y };
  };

  layer.addEventListener("touchstart", (event) => event.preventDefault()); // or the page would scroll
  layer.addEventListener("focusin", (event) => {
    if (!dragging) chosen = [...layer.children].indexOf(event.target);
    draw();
  });
  layer.addEventListener("pointerdown", (event) => {
    if (!isLive()) return;
    const { x, y } = place(event), away = points.map((p) => Math.hypot(p.x - x, p.y - y));
    chosen = away.indexOf(Math.min(...away));
    dragging = true;
    event.preventDefault();
    layer.setPointerCapture(event.pointerId);
    layer.children[chosen].focus({ preventScroll: true });
    draw();
  });
  layer.addEventListener("pointermove", (event) => {
    const x = snap(place(event).x), y = snap(place(event).y);
    if (!dragging || (x === points[chosen].x && y === points[chosen].y)) return;
    Object.assign(points[chosen], { x, y });
    change(false);
  });
  layer.addEventListener("lostpointercapture", () => {
    dragging = false;
    change();
  });
  svg.addEventListener("click", (event) => {
    if (isLive() && !layer.contains(event.target)) add(snap(place(event).x), snap(place(event).y));
  });
  layer.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    if (!isLive() || !(step || event.key === "Delete" || event.key === "Backspace")) return;
    event.preventDefault();
    if (!step) return removeChosen();
    const point = points[chosen];
    Object.assign(point, { x: snap(point.x + step[0]), y: snap(point.y + step[1]) });
    change();
  });
  remove.onclick = removeChosen;
  document.getElementById("add").onclick = () => {
    let x = 0;
    while (x < reach && points.some((p) => p.x === x && p.y === 0)) x++;
    add(x, 0);
  };

  return function show(newPoints) {
    [points, chosen] = [newPoints, -1];
    draw();
  };
}
