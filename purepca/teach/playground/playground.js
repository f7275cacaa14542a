// Joins the page to the real purepca, which runs in Pyodide. Every number comes from there.
const $ = (id) => document.getElementById(id);
const settings = JSON.parse($("settings").textContent);
const [firstPreset] = Object.values(settings.presets);
let python; // calls a function of playground.py, with JSON in and out
let state = { ...firstPreset[0] }; // all text, as in the address

const readAddress = () => ({ data: "", ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) });
const writeAddress = () => history.replaceState(null, "", `#${new URLSearchParams(state)}`);
const withGroups = (rows) => rows.map(([x, y], i) => ({ x, y, group: Number(state.classes?.[i] === "1") }));

const showPoints = makeBoard(settings.reach, (points, done) => {
  state.data = points.map(({ x, y }) => `${x} ${y}`).join("; ");
  if (state.classes) state.classes = points.map(({ group }) => group).join("");
  update(done);
});

// Only markup that Python has escaped goes to innerHTML. The student's own text never does.
function update(withLesson = true) {
  const view = python("view", state, withLesson);
  $("overlay").innerHTML = view.overlay;
  $("readout").innerHTML = view.readout;
  $("error").textContent = view.error;
  $("board").hidden = !view.points;
  showControls();
  if (withLesson) {
    $("lesson").innerHTML = view.lesson;
    activateControls($("lesson"));
    writeAddress();
  }
  return view;
}

function showControls() {
  $("data").value = state.data;
  $("standardize").checked = Boolean(state.standardize);
  $("covariance").checked = Boolean(state.covariance);
  $("ddof").checked = state.ddof === "0";
}

function load(newState, about = "") {
  state = newState;
  $("about").textContent = about;
  showPoints(withGroups(update().points ?? []));
  showProblem();
}

const kept = (...names) => Object.fromEntries(names.filter((name) => state[name]).map((name) => [name, state[name]]));

function useControls() {
  const same = $("data").value === state.data ? ["classes", "point"] : [];
  const next = { ...kept("problem", ...same), data: $("data").value };
  if ($("standardize").checked) next.standardize = "1";
  if ($("covariance").checked) next.covariance = "1";
  if ($("ddof").checked) next.ddof = "0";
  load(next, same.length ? $("about").textContent : "");
}

function showProblem() {
  if (($("problem").dataset.seed ?? "") === (state.problem ?? "")) return;
  const problem = state.problem ? python("problem", state.problem) : { statement: "", steps: [] };
  $("problem").dataset.seed = state.problem ?? "";
  $("problem").innerHTML = problem.statement;
  $("answers").hidden = !state.problem;
  $("practice").open = Boolean(state.problem);
  $("verdict").replaceChildren();
  $("fields").replaceChildren(...problem.steps.map((name) => {
    const label = Object.assign(document.createElement("label"), { textContent: name });
    label.append(Object.assign(document.createElement("input"), { name, autocomplete: "off" }));
    return label;
  }));
  $("solve").onclick = () => {
    load({ ...kept("problem"), ...problem.state });
    $("lesson").scrollIntoView();
  };
}

for (const button of $("presets").children) {
  const [preset, about] = settings.presets[button.textContent];
  button.onclick = () => load({ ...kept("problem"), ...preset }, about);
}
$("use").onclick = $("standardize").onchange = $("ddof").onchange = $("covariance").onchange = useControls;
$("fresh").onclick = () => {
  state.problem = String(1 + Math.floor(Math.random() * 1e6));
  showProblem();
  writeAddress();
};
$("answers").onsubmit = (event) => {
  event.preventDefault();
  $("verdict").innerHTML = python("verdict", state.problem, Object.fromEntries(new FormData($("answers"))));
};

async function start() {
  const folder = new URL(settings.runtime, location.href);
  const { loadPyodide } = await import(new URL("pyodide.mjs", folder));
  const pyodide = await loadPyodide({ indexURL: folder.href });
  pyodide.unpackArchive(Uint8Array.from(atob(settings.package), (c) => c.charCodeAt(0)), "zip");
  const call = pyodide.pyimport("purepca.teach.playground.playground").call_with_json;
  python = (...message) => JSON.parse(call(JSON.stringify(message)));
  $("play").disabled = false;
  $("status").hidden = true;
  addEventListener("hashchange", () => load(readAddress()));
  if (location.hash.length > 1) load(readAddress());
  else load({ ...firstPreset[0] }, firstPreset[1]);
}

function cannotLoad(reason) {
  if (python) return;
  $("status").textContent = `Python has not loaded from ${settings.runtime} (${reason}). ` +
    "Check your connection and reload, or ask for a copy of this page made with --runtime. " +
    "You can still read the worked example below.";
}

showControls();
showPoints(withGroups(state.data.split("; ").map((row) => row.split(" ").map(Number))));
start().catch((error) => cannotLoad(error.message));
addEventListener("unhandledrejection", (event) => cannotLoad(event.reason?.message));
setTimeout(() => $("status").textContent.startsWith("Loading") && cannotLoad("no answer in a minute"), 60000);
