// The address holds the filters, as ?verdict=bounded&text=lemma#claim-id, and the page follows it.
const form = document.getElementById("filters");
const main = document.querySelector("main");
const hits = document.getElementById("hits");
const sections = [...main.querySelectorAll("section")];
const WEIGHTS = { "h3 a": 8, cite: 8, ".says, .finding": 4, ".check": 2, ".margin, .matter": 1 };

const folded = (text) => text.normalize("NFKC").replace(/→|::=/g, "->").replaceAll("^", "");

const claims = [...main.querySelectorAll("article")].map((element) => {
  const home = document.createComment("");
  element.before(home);
  return { element, home };
});

function fieldsOf(claim) {
  const text = (selector) => [...claim.element.querySelectorAll(selector)].map((e) => e.textContent);
  return (claim.fields ??= Object.entries(WEIGHTS).map(([selector, weight]) => ({
    text: folded(text(selector).join(" ¶ ")),
    weight,
  })));
}

// Scores a claim for a phrase, whatever its spacing. Whole words count double, and 2 is not 20.
function scorer(phrase, keepCase) {
  const signs = [...phrase.replace(/\s/g, "")];
  const body = signs.map((sign) => sign.replace(/[$()*+.?[\\\]{|}/]/, "\\$&")).join("[\\s_-]*");
  const isWord = (sign) => /[\p{L}\p{N}]/u.test(sign);
  const start = isWord(signs[0]) ? "(?<![\\p{L}\\p{N}])" : "";
  const end = isWord(signs.at(-1)) ? "(?![\\p{L}\\p{N}])" : "";
  const flags = keepCase ? "u" : "iu";
  const whole = new RegExp(start + body + end, flags);
  const begun = new RegExp((keepCase ? "" : start) + body + (/\d$/.test(body) ? end : ""), flags);
  return (claim) =>
    fieldsOf(claim).reduce(
      (sum, { text, weight }) => sum + weight * (whole.test(text) + begun.test(text)),
      0,
    );
}

// The hits of the strictest reading that has any: grammar symbols, a phrase, or all of its words.
function ranked(query) {
  const phrase = query.replace(/^"(.*\S.*)"$/, "$1");
  const readings = [[scorer(phrase, false)]];
  if (/\p{Ll}\s*\p{Lu}(?!\p{Ll})|\p{Lu}\s*->/u.test(phrase)) readings.unshift([scorer(phrase, true)]);
  if (phrase === query) readings.push(query.split(/\s+/).map((word) => scorer(word, false)));
  for (const scorers of readings) {
    const found = claims
      .map((claim) => ({ claim, scores: scorers.map((score) => score(claim)) }))
      .filter(({ scores }) => scores.every(Boolean))
      .map(({ claim, scores }) => ({ claim, total: scores.reduce((a, b) => a + b) }));
    if (found.length) return found.sort((a, b) => b.total - a.total).map(({ claim }) => claim);
  }
  return [];
}

function applyFilters() {
  const verdict = form.verdict.value;
  const query = folded(form.text.value).trim();
  const narrowed = Boolean(verdict || query || form.unexpected.checked);
  const shown = new Set(
    (query ? ranked(query) : claims).filter(
      ({ element }) =>
        (!verdict || element.dataset.verdict === verdict) &&
        (!form.unexpected.checked || "unexpected" in element.dataset),
    ),
  );
  for (const claim of claims) {
    claim.element.hidden = !shown.has(claim);
    if (claim.element.parentNode === hits) claim.home.after(claim.element);
  }
  if (query) for (const { element } of shown) hits.append(element);
  for (const section of sections) section.hidden = !section.querySelector("article:not([hidden])");
  for (const aside of main.querySelectorAll("aside")) aside.hidden = narrowed;
  form.classList.toggle("narrowed", narrowed);
  form.clear.disabled = !narrowed;
  form.shown.value = `${shown.size} of ${claims.length} shown`;
}

function setControls(search) {
  const values = new URLSearchParams(search);
  form.verdict.value = values.get("verdict") ?? "";
  form.verdict.selectedIndex = Math.max(0, form.verdict.selectedIndex);
  form.unexpected.checked = values.has("unexpected");
  form.text.value = values.get("text") ?? "";
  applyFilters();
}

function addressOfControls(hash) {
  const address = new URL(location.href);
  address.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  address.hash = hash;
  return address;
}

// A link to something that the filters hide lifts them. Back then restores them.
function followAddress() {
  setControls(location.search);
  const target = document.getElementById(location.hash.slice(1));
  if (target?.closest("[hidden]")) {
    setControls("");
    history.replaceState(null, "", addressOfControls(location.hash));
  }
  (target ?? (form.clear.disabled ? null : main))?.scrollIntoView();
}

// One search is one step back, however many keys it took.
function recordControls(typing) {
  applyFilters();
  main.scrollIntoView();
  const address = addressOfControls("");
  if (address.search === location.search) return;
  history[typing && history.state?.typing ? "replaceState" : "pushState"]({ typing }, "", address);
}

form.addEventListener("input", (event) => recordControls(event.target === form.text));
form.verdict.addEventListener("change", () => recordControls(false));
form.addEventListener("submit", (event) => event.preventDefault());
form.clear.addEventListener("click", () => {
  setControls("");
  recordControls(false);
});
addEventListener("popstate", followAddress);
form.hidden = false;
followAddress();

let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll(".index:not([open])")];
  for (const details of unfolded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of unfolded) details.open = false;
});
