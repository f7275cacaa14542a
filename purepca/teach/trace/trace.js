// Steps through a recorded run. Every line and value was recorded beforehand, in Python.
const run = JSON.parse(document.getElementById("run").textContent);
const $ = (id) => document.getElementById(id);
const make = (tag, text, className) =>
  Object.assign(document.createElement(tag), { textContent: text ?? "", className: className ?? "" });
const last = run.steps.length - 1;
let at = 0;

// Each matrix as it stands once this many steps have run.
const matricesAfter = (count) =>
  Object.assign({ X: run.X }, ...run.steps.slice(0, count).map((step) => step.matrices));

function showSource(step) {
  const { file, source } = run.functions[step.stack.at(-1)];
  $("stack").textContent = `${step.stack.join(" \u203a ")}, in ${file}`;
  $("source").replaceChildren(...source.map(([number, text]) => {
    const isCurrent = step.lines[0] <= number && number <= step.lines[1];
    const line = make("span", text || " ", isCurrent ? "current" : "");
    line.dataset.number = number;
    return line;
  }));
  const current = $("source").querySelector(".current");
  $("source").scrollTop = current.offsetTop - ($("source").clientHeight - current.offsetHeight) / 2;
  const changed = Object.keys(step.matrices).map((name) => `${name} is shown with the matrices.`);
  const sentences = step.pending
    ? [`The line is about to call ${run.steps[at + 1].stack.at(-1)}. Step into the call, or over it.`]
    : ["The line has just run.", ...changed, ...step.worked];
  $("said").replaceChildren(...sentences.map((text) => make("p", text)), ...step.said.map(item));
  $("read").replaceChildren(make("p", step.pending ? "It reads:" : "It read:"), ...step.read.map(item));
  $("read").hidden = !step.read.length;
}

// A name and its value, which is a text or the rows of a matrix.
function item([name, value]) {
  const box = make("div", "", "item");
  box.append(make("span", name), Array.isArray(value) ? matrix(value) : make("span", value));
  return box;
}

// The entries that differ from those `before` are marked.
function matrix(rows, before = rows) {
  const table = make("table", "", "matrix");
  rows.forEach((row, i) => table.insertRow().append(...row.map((cell, j) =>
    make("td", cell, before[i]?.[j] === cell ? "" : "changed"))));
  return table;
}

function showMatrices(step) {
  const before = matricesAfter(callStart(step)), now = matricesAfter(at + 1);
  $("matrices").replaceChildren(...Object.entries(run.meanings).map(([name, meaning]) => {
    const box = make("figure");
    box.dataset.name = name;
    box.append(
      make("figcaption", `${name}: ${meaning}`),
      now[name] ? matrix(now[name], before[name] ?? []) : make("p", "not yet"),
    );
    return box;
  }));
}

// A line that made a call has changed all that the call did.
function callStart(step) {
  let i = at;
  while (!step.pending && i > 0 && run.steps[i - 1].stack.length > step.stack.length) i--;
  return i;
}

function go(place) {
  at = Math.max(0, Math.min(last, place));
  showSource(run.steps[at]);
  showMatrices(run.steps[at]);
  $("place").value = at;
  $("back").disabled = at === 0;
  $("into").disabled = $("over").disabled = at === last;
}

// Finish the call that this line is about to make. If there is none, take one step.
function over() {
  const depth = run.steps[at].stack.length;
  const isDone = (step, i) => i > at && step.stack.length <= depth && !step.pending;
  go(run.steps[at].pending ? run.steps.findIndex(isDone) : at + 1);
}

const back = () => go(at - 1), into = () => go(at + 1);
const keys = { ArrowLeft: back, ArrowUp: back, ArrowRight: into, ArrowDown: over };
$("back").onclick = back;
$("into").onclick = into;
$("over").onclick = over;
$("place").oninput = () => go(Number($("place").value));
addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
go(0);
