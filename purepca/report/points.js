// A tap or a click names the nearest point of a plot, or the nearest printed name, and rings its point.
// The answer stands right by the tap, since the foot of a tall plot may be off the screen.
for (const output of document.querySelectorAll("figure output")) {
  const svg = output.parentElement.querySelector("svg");
  const ring = document.createElementNS(svg.namespaceURI, "circle");
  ring.setAttribute("class", "ring");
  const hint = Object.assign(document.createElement("span"), { className: "on-screen" });
  hint.textContent = " Tap a point for its name.";
  output.parentElement.querySelector("figcaption").append(hint);
  svg.addEventListener("click", (event) => {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const points = [...svg.querySelectorAll("title")].map((title) => {
      const box = title.parentElement.getBBox(), x = box.x + box.width / 2, y = box.y + box.height / 2;
      return { x, y, name: title.textContent, away: Math.hypot(x - at.x, y - at.y) };
    });
    const names = [...svg.querySelectorAll("[data-about]")].map((text) => {
      const { x, y, width, height } = text.getBBox();
      const away = Math.hypot(Math.max(x - at.x, 0, at.x - x - width), Math.max(y - at.y, 0, at.y - y - height));
      return { name: text.dataset.about, away };
    });
    const { name } = [...names, ...points].reduce((a, b) => (b.away < a.away ? b : a));
    const point = points.find((each) => each.name === name); // an arrow's name has none
    for (const [key, value] of Object.entries({ cx: point?.x ?? 0, cy: point?.y ?? 0, r: point ? 9 : 0 })) ring.setAttribute(key, value);
    svg.append(ring);
    output.textContent = name;
    const figure = output.parentElement.getBoundingClientRect(), size = output.getBoundingClientRect();
    const left = Math.min(Math.max(event.clientX - figure.left - size.width / 2, 0), figure.width - size.width);
    const above = event.clientY - size.height - 24; // clear of the finger, if there is room
    output.style.left = `${left}px`;
    output.style.top = `${(above >= 0 ? above : event.clientY + 24) - figure.top}px`;
  });
}
