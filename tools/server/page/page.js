// The page uses only the server's public routes. Whatever they say is shown as text, never as HTML.

const PERIOD_MS = 1000;
const HISTORY = 60;
const MOST_RESULTS = 20;

const byId = (id) => document.getElementById(id);
const models = new Map(); // by path: {config, totals, rates}
let token = "";
let photo = null;
let latestTry = 0;

async function ask(path, body) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(path, { method: body === undefined ? "GET" : "POST", headers, body });
  if (response.status === 401) byId("sign-in").hidden = false;
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

const askJson = async (path, body) => (await ask(path, body)).json();
const pathOf = ({ name, version }) => `v2/models/${encodeURIComponent(name)}/versions/${version}`;

function element(tag, content, className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...[content].flat());
  return made;
}

function say(id, text, isBad = false) {
  byId(id).textContent = text;
  byId(id).classList.toggle("bad", isBad);
}

function figure(value, unit = "") {
  if (!Number.isFinite(value)) return element("td", "–", "number");
  const digits = value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return element("td", value.toLocaleString("en", digits) + unit, "number");
}

function sparkline(rates) {
  const [svg, line] = ["svg", "polyline"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag));
  const top = Math.max(1, ...rates);
  const points = rates.map((rate, i) => [2 * (HISTORY - rates.length + i), 24 - (24 * rate) / top]);
  line.setAttribute("points", points.join(" "));
  svg.append(line);
  return svg;
}

// Takes a model's new totals, and gives what they grew by. A reload starts them again.
function advance(model, statistics) {
  const { success } = statistics.inference_stats;
  const last = model.totals;
  const totals = (model.totals = {
    seconds: performance.now() / 1e3,
    requests: success.count,
    ms: success.ns / 1e6,
    rows: statistics.inference_count,
    runs: statistics.execution_count,
  });
  if (!last || totals.requests < last.requests) return {};
  const growth = Object.fromEntries(Object.keys(totals).map((key) => [key, totals[key] - last[key]]));
  model.rates = [...model.rates, growth.requests / growth.seconds].slice(-HISTORY);
  return growth;
}

function describeInputs({ input, max_batch_size }) {
  return input.map(({ name, data_type, dims }) => {
    const shape = [...(max_batch_size ? ["N"] : []), ...dims.map((dim) => (dim < 0 ? "?" : dim))];
    return `${name}: ${data_type.replace("TYPE_", "")} ${shape.join("×")}`;
  }).join("\n");
}

function servingRow(model, statistics) {
  const growth = advance(model, statistics);
  const places = model.config.instance_group.map(({ kind, count, gpus }) =>
    `${count} × ${kind.replace("KIND_", "")} ${gpus}`);
  return element("tr", [
    element("td", [statistics.name, element("small", ` v${statistics.version}`)]),
    element("td", describeInputs(model.config)),
    element("td", places.join("\n")),
    element("td", sparkline(model.rates)),
    figure(growth.requests / growth.seconds),
    figure(growth.ms / growth.requests, " ms"),
    figure(growth.rows / growth.runs),
    figure(statistics.inference_stats.success.count),
    figure(statistics.inference_stats.fail.count),
  ]);
}

function idleRow({ name, state, reason }) {
  const why = element("td", reason || state.toLowerCase(), reason && reason !== "unloaded" ? "bad" : "");
  why.colSpan = 8;
  return element("tr", [element("td", name), why]);
}

function offerVisionModels(serving) {
  const select = byId("model");
  const options = serving.flatMap((statistics) => {
    const task = models.get(pathOf(statistics)).config.parameters["vision.task"];
    const text = `${statistics.name} v${statistics.version} (${task?.string_value})`;
    return task ? [new Option(text, pathOf(statistics), false, pathOf(statistics) === select.value)] : [];
  });
  const texts = (list) => JSON.stringify([...list].map((option) => option.text));
  if (texts(options) !== texts(select.options)) select.replaceChildren(...options);
  byId("vision").hidden = options.length === 0;
}

async function refresh() {
  const [index, { model_stats: serving }] = await Promise.all([
    askJson("v2/repository/index", ""),
    askJson("v2/models/stats"),
  ]);
  const paths = serving.map(pathOf);
  for (const path of models.keys()) if (!paths.includes(path)) models.delete(path);
  await Promise.all(paths.map(async (path) => {
    const config = await askJson(`${path}/config`);
    models.set(path, { rates: [], ...models.get(path), config });
  }));
  byId("models").replaceChildren(
    ...serving.map((statistics) => servingRow(models.get(pathOf(statistics)), statistics)),
    ...index.filter(({ state }) => state !== "READY").map(idleRow),
  );
  offerVisionModels(serving);
  byId("sign-in").hidden = true;
  say("status", `Serving ${serving.length} model${serving.length === 1 ? "" : "s"}`);
}

async function keepRefreshing() {
  await refresh().catch((error) => say("status", error.message, true));
  setTimeout(keepRefreshing, PERIOD_MS);
}

function showAnswer(answer, overlay) {
  const ms = Object.values(answer.timings_ms).reduce((sum, part) => sum + part);
  const count = answer.results.length;
  say("outcome", `${answer.image}, ${answer.width}×${answer.height}: ` +
    `${count} result${count === 1 ? "" : "s"} in ${ms.toFixed(1)} ms`);
  URL.revokeObjectURL(byId("overlay").src);
  byId("overlay").src = URL.createObjectURL(overlay);
  byId("results").replaceChildren(...answer.results.slice(0, MOST_RESULTS).map(({ label, score, pixels }) =>
    element("tr", [element("td", label), score === undefined ? figure(pixels, " px") : figure(score)])));
  byId("answer").hidden = false;
}

async function tryPhoto(file) {
  if (!file || byId("vision").hidden) return;
  photo = file;
  const path = byId("model").value;
  const thisTry = ++latestTry;
  say("outcome", "Working…");
  try {
    const answer = await askJson(`${path}/vision?name=${encodeURIComponent(file.name)}`, file);
    const overlay = await (await ask(`${path}/overlay`, file)).blob();
    if (thisTry === latestTry) showAnswer(answer, overlay);
  } catch (error) {
    if (thisTry !== latestTry) return;
    byId("answer").hidden = true;
    say("outcome", error.message, true);
  }
}

byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  token = byId("token").value.trim();
});
byId("model").addEventListener("change", () => tryPhoto(photo));
byId("photo").addEventListener("change", (event) => tryPhoto(event.target.files[0]));
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    byId("drop").classList.toggle("over", type === "dragover");
    if (type === "drop") tryPhoto(event.dataTransfer.files[0]);
  });
}
keepRefreshing();
