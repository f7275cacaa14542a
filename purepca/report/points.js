// A tap or a click names the nearest point of a plot, and rings it.
for (const output of document.querySelectorAll("figure output")) {
  const svg = output.parentElement.querySelector("svg");
  const ring = document.createElementNS(svg.namespaceURI, "circle");
  ring.setAttribute("class", "ring");
  output.textContent = "Tap a point for its name.";
  svg.addEventListener("click", (event) => {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const points = [...svg.querySelectorAll("title")].map((title) => {
      const box = title.parentElement.getBBox(), x = box.x + box.width / 2, y = box.y + box.height / 2;
      return { x, y, name: title.textContent, away: Math.hypot(x - at.x, y - at.y) };
    });
    const nearest = points.reduce((a, b) => (b.away < a.away ? b : a));
    for (const [name, value] of Object.entries({ cx: nearest.x, cy: nearest.y, r: 9 })) ring.setAttribute(name, value);
    svg.append(ring);
    output.textContent = nearest.name;
  });
}
