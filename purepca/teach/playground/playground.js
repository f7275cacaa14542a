// Joins the page to the real purepca, which runs in Pyodide. view.py describes the state.
const $ = (id) => document.getElementById(id);
const settings = JSON.parse($("settings").textContent);
let python; // calls a function of view.py, with JSON in and out
let state, view = {};

const filled = (next) => Object.fromEntries(Object.entries(next).filter(([name, text]) => text || name === "data"));
const blank = (names) => Object.fromEntries(names.map((name) => [name, ""]));
const typedIn = (form) => Object.fromEntries(new FormData(form));

// The address always holds the state. A step gets an entry in the history, so that Back undoes it.
// All the keys in a row that go to one field make one step.
let lastField;
function remember(next, field) {
  const address = (some) => `#${new URLSearchParams(filled(some))}`;
  const isNew = !(field && field === lastField) && address(next) !== address(state);
  [state, lastField] = [filled(next), field];
  history[isNew ? "pushState" : "replaceState"](null, "", address(state));
}

function step(next, frame = []) {
  remember(next);
  show(frame);
}

function showAddress() {
  const given = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  state = "data" in given ? filled(given) : settings.start;
  lastField = null;
  show();
}

// Only markup that Python has escaped goes to innerHTML. The student's own text never does.
function show(frame = []) {
  const before = view;
  view = python("view", state, frame);
  for (const part of settings.parts) if (view[part] !== before[part]) $(part).innerHTML = view[part];
  if (view.lesson !== before.lesson) activateControls($("lesson"));
  showPoints(view.handles);
  $("moving").hidden = !view.handles;
  $("answers").hidden = !view.question;
  showDoubt(...view.doubt);
  $("data").value = state.data;
  for (const field of document.querySelectorAll("form [name]"))
    if (field.type === "checkbox") field.checked = state[field.name] === field.value;
    else field.value = state[field.name] ?? "";
  for (const button of document.querySelectorAll("[data-show]"))
    button.setAttribute("aria-pressed", button.dataset.show === (state.show ?? ""));
}

function showDoubt(message, readings) {
  $("doubt").textContent = message;
  $("readings").replaceChildren(...Object.entries(readings).map(([textContent, changes]) => {
    const onclick = () => (step({ ...state, ...changes, checked: "" }), turnTo($("result")));
    return Object.assign(document.createElement("button"), { textContent, onclick });
  }));
}

function turnTo(part) {
  part.focus({ preventScroll: true });
  part.scrollIntoView({ block: "nearest" });
}

// A whole drag is one step, and each move in it is measured from where the step began.
let dragged;
const showPoints = makeBoard((i, place, done) => {
  const frame = view.handles.frame, next = { ...python("moved", state, frame, i, place), checked: "" };
  if (done) {
    if (dragged) view = {}; // what is on the screen is no longer its markup
    dragged = null;
    return step(next, frame);
  }
  if (next.data === (dragged ?? state.data)) return;
  const passing = python("view", next, frame, false);
  for (const part of ["readout", "picture"]) $(part).innerHTML = passing[part];
  $("data").value = dragged = next.data;
  showPoints(passing.handles);
});

function setExercise(next) {
  step(next);
  $("result").scrollIntoView({ block: "nearest" });
}

for (const button of $("presets").children) button.onclick = () => setExercise(settings.presets[button.textContent]);
$("fresh").onclick = () => setExercise(python("problem", String(1 + Math.floor(Math.random() * 1e6))));

// A table of one's own starts afresh, and takes no divisor or other choice from an example.
$("data").oninput = ({ target }) => {
  const kept = state.own ? { ...state, ...blank(settings.readings) } : state.problem ? {} : { covariance: state.covariance };
  remember({ ...kept, data: $("data").value, own: "1", show: "nothing", checked: "" }, target);
  show();
};
$("options").oninput = ({ target }) => {
  if (target.type === "text") remember({ ...state, [target.name]: target.value, checked: "" }, target);
};
$("options").onchange = () => step({ ...state, ...blank(["covariance", "ddof", "standardize", "checked"]), ...typedIn($("options")) });
for (const button of document.querySelectorAll("[data-show]"))
  button.onclick = () => (step({ ...state, show: button.dataset.show }), turnTo($("result")));

$("answers").oninput = ({ target }) => {
  $("verdict").innerHTML = view.verdict = "";
  remember({ ...state, ...typedIn($("answers")), checked: "" }, target);
};
$("answers").onreset = () => step({ ...state, ...blank([...Object.keys(typedIn($("answers"))), "checked"]) });
$("answers").onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) ? $("answers").requestSubmit() : null;
$("answers").onsubmit = (event) => {
  event.preventDefault();
  step({ ...state, checked: "1" });
  turnTo($("verdict"));
};

async function start() {
  const folder = new URL(settings.runtime, location.href);
  const { loadPyodide } = await import(new URL("pyodide.mjs", folder));
  const pyodide = await loadPyodide({ indexURL: folder.href });
  pyodide.unpackArchive(Uint8Array.from(atob(settings.package), (c) => c.charCodeAt(0)), "zip");
  const call = pyodide.pyimport("purepca.teach.playground.view").call_with_json;
  python = (...message) => JSON.parse(call(JSON.stringify(message)));
  $("play").disabled = false;
  $("status").hidden = true;
  addEventListener("popstate", showAddress);
  showAddress();
}

function cannotLoad(reason) {
  if (python) return;
  $("status").textContent = `Python has not loaded from ${settings.runtime} (${reason}). ` +
    "Check your connection and reload, or ask whoever gave you this page for a copy that works offline. " +
    "You can still read the worked example below.";
}

start().catch((error) => cannotLoad(error.message));
addEventListener("unhandledrejection", (event) => cannotLoad(event.reason?.message));
setTimeout(() => $("status").textContent.startsWith("Loading") && cannotLoad("no answer in a minute"), 60000);
