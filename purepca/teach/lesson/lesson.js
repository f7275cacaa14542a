// The two controls of a lesson. Every number shown was worked out beforehand, in Python.
function activateControls(root) {
  for (const panel of root.querySelectorAll(".turn")) {
    const { stops, origin: [ox, oy] } = JSON.parse(panel.dataset.turn);
    const slider = panel.querySelector("input");
    const set = (element, values) => {
      for (const name in values) element.setAttribute(name, values[name]);
    };
    const show = () => {
      const [angle, cx, cy, words] = stops[slider.value];
      const ux = Math.cos((angle * Math.PI) / 180), uy = -Math.sin((angle * Math.PI) / 180);
      set(panel.querySelector(".direction"), { transform: `rotate(${-angle} ${ox} ${oy})` });
      set(panel.querySelector(".marker"), { cx, cy });
      const shadows = panel.querySelectorAll(".shadow");
      panel.querySelectorAll(".drop").forEach((drop, i) => {
        const along = (drop.x1.baseVal.value - ox) * ux + (drop.y1.baseVal.value - oy) * uy;
        set(drop, { x2: ox + along * ux, y2: oy + along * uy });
        set(shadows[i], { cx: ox + along * ux, cy: oy + along * uy });
      });
      panel.querySelector("output").textContent = words;
    };
    slider.addEventListener("input", show);
    show();
  }

  for (const panel of root.querySelectorAll(".steps")) {
    const slider = panel.querySelector("input");
    const [back, next] = panel.querySelectorAll("button");
    const show = () => {
      panel.querySelectorAll(".frame").forEach((frame, i) => (frame.hidden = i != slider.value));
      back.disabled = slider.value == slider.min;
      next.disabled = slider.value == slider.max;
    };
    back.addEventListener("click", () => (slider.stepDown(), show()));
    next.addEventListener("click", () => (slider.stepUp(), show()));
    slider.addEventListener("input", show);
    show();
  }
}
activateControls(document);
