// Python drew every frame and judged every answer ahead. This script only looks them up.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const show = (element) => element.scrollIntoView({ block: "nearest" });
const dataOf = (element) => (element.data ??= JSON.parse(element.lastElementChild.textContent));

function onButtons(element, actions) {
  for (const button of all("[data-action]", element)) button.onclick = actions[button.dataset.action];
}

// Data is parsed as its element scrolls into view, so neither the page nor a first touch waits.
const nearing = new IntersectionObserver((seen) => seen.forEach((s) => s.isIntersecting && dataOf(s.target)));
all(".slider, .exercise").forEach((element) => nearing.observe(element));

// Sliders
for (const form of all(".slider")) {
  const { stop, row } = form.elements;
  const [stage] = all(".stage", form), [readout] = all(".controls b", form);
  const [frame] = all("[aria-live]", form);
  form.oninput = () => {
    const { labels, frames } = dataOf(form);
    frame.innerHTML = frames[row?.value || 0][stop.value];
    stop.setAttribute("aria-valuetext", (readout.textContent = labels[stop.value]));
  };
  form.addEventListener("metricslab-drag", ({ detail }) => {
    stop.value = detail;
    form.oninput();
  });
  const fit = () => {
    stage.style.zoom = 1;
    const room = Math.min(innerWidth / stage.offsetWidth, innerHeight / stage.offsetHeight);
    if (stage.matches(".full")) stage.style.zoom = Math.max(0.8, room * 0.97);
  };
  const fill = (full) => {
    form.style.height = full ? `${form.offsetHeight}px` : ""; // so that the page keeps its place
    stage.classList.toggle("full", full);
    // An iPhone, or a course site's frame, refuses. The picture then fills the window.
    if (full) form.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    fit();
  };
  onButtons(form, { fill: () => fill(true), shrink: () => fill(false) });
  form.onclick = (event) => event.target.closest("label") || stop.focus({ preventScroll: true });
  form.onsubmit = (event) => event.preventDefault();
  form.addEventListener("keydown", (event) => event.key === "Escape" && fill(false));
  form.onfullscreenchange = () => (document.fullscreenElement ? fit() : fill(false));
  addEventListener("resize", () => stage.matches(".full") && fit());
}

// The verdict on a typed answer, from the tables that exercises/ranges.py describes.
function verdictOn(set, typed) {
  const text = typed.normalize("NFKC").toLowerCase().trim();
  const lookUp = () => {
    if (!text) return set.blank;
    if (set.words) {
      const word = [...text].map((letter) => set.letters[letter] ?? letter).join("");
      return Object.hasOwn(set.words, word) ? set.words[word] : set.unread;
    }
    const thousands = set.whole && /^[1-9]\d{0,2}([, ]\d{3})+$/.test(text);
    const plain = thousands ? text.replace(/[, ]/g, "") : text.replace(/[,。]/g, ".");
    const number = String.raw`([-+]?(?:\d+\.?\d*|\.\d+))`;
    const match = plain.replace("−", "-").match(`^${number} *(?:(%)|[/⁄÷] *${number})?$`);
    if (!match || Number(match[3]) === 0) return set.unread;
    const [, top, percent, bottom] = match;
    const value = bottom ? top / bottom : Number(percent ? `${top}e-2` : top);
    const tables = set[bottom ? "fraction" : percent ? "percent" : "decimal"];
    const digits = Math.min(top.split(".")[1]?.length ?? 0, tables.length - 1);
    const row = set.tables[tables[digits]].find(([low, high]) => low <= value && value <= high);
    return row?.[2] ?? set.unread;
  };
  return set.verdicts[lookUp()];
}

// Progress is {exercise: {set, answer, done, time}}, one record for a site in all its languages.
const [siteElement] = all("#site"), site = siteElement ? dataOf(siteElement) : { root: "." };
const KEY = `metricslab ${new URL(site.root, document.baseURI).pathname}`;
let progress = {};

function keep(changes) {
  let stored = {};
  try { stored = JSON.parse(localStorage.getItem(KEY)) ?? {}; } catch {} // storage may be barred
  for (const [name, entry] of [stored, changes ?? {}].flatMap(Object.entries))
    if (entry?.time >= (progress[name]?.time ?? 0)) progress[name] = entry;
  try { if (changes) localStorage.setItem(KEY, JSON.stringify(progress)); } catch {}
  showProgress();
}

function showProgress() {
  const done = (name) => Boolean(progress[name]?.done);
  for (const link of all(".tally a")) link.classList.toggle("done", done(link.hash.slice(1)));
  const counts = all("[data-count]").map((count) => {
    const names = JSON.parse(count.dataset.count);
    count.querySelector("b").textContent = names.filter(done).length;
    count.classList.toggle("done", names.every(done));
    const times = names.map((name) => (progress[name]?.answer ? progress[name].time : 0));
    return { count, time: Math.max(...times) };
  });
  // Go on with the lesson last worked on or, if that is done, the next one that is not.
  const [goOn] = all(".go-on"), latest = Math.max(0, ...counts.map(({ time }) => time));
  const from = counts.findIndex(({ time }) => time === latest);
  const next = [...counts.slice(from), ...counts]
    .map(({ count }) => count).find((count) => count.matches("#contents :not(.done)"));
  if (!goOn || (goOn.hidden = !next || !Object.values(progress).some((e) => e.answer))) return;
  goOn.firstChild.href = next.previousSibling.href;
  goOn.querySelector("b").textContent = next.previousSibling.textContent;
}

if (siteElement) {
  // Firefox gives each file on a disk a storage of its own, so there the links carry the progress.
  const carried = location.protocol === "file:" && new URLSearchParams(location.search).get("progress");
  try { keep(JSON.parse(carried || null)); } catch { keep(); }
  if (carried) history.replaceState(null, "", location.pathname + location.hash);
  addEventListener("click", ({ target }) => {
    const link = target.closest("a");
    if (link?.protocol === "file:" && link.pathname !== location.pathname)
      link.search = new URLSearchParams({ progress: JSON.stringify(progress) });
  });
  addEventListener("pageshow", () => keep());
  addEventListener("storage", () => keep());
}
for (const contents of all("#contents")) {
  const forget = () => {
    if (!confirm(dataOf(contents))) return;
    keep(Object.fromEntries(Object.keys(progress).map((name) => [name, { time: Date.now() }])));
    location.reload();
  };
  onButtons(contents, { forget });
}

// Exercises
for (const form of all(".exercise")) {
  const [asked] = all(".asked", form), [reply] = all(".reply", form), name = form.getAttribute("id");
  let set = 0;
  const current = () => dataOf(form)[set];
  const ask = (n) => {
    set = n % dataOf(form).length;
    asked.innerHTML = current().asked;
    reply.innerHTML = "";
  };
  const check = () => {
    const verdict = verdictOn(current(), form.elements.answer.value);
    reply.innerHTML = verdict.html;
    return verdict.state === "right";
  };
  // Enter clicks this button too. A course site's frame may allow no submit event.
  form.querySelector("[type=submit]")?.addEventListener("click", (event) => {
    event.preventDefault();
    const done = check() || progress[name]?.done, answer = form.elements.answer.value;
    show(reply);
    if (answer.trim()) keep({ [name]: { set, answer, done, time: Date.now() } });
  });
  form.oninput = () => reply.querySelector(".help") || (reply.innerHTML = "");
  const help = (kind) => () => {
    reply.innerHTML = `<div class="help">${current()[kind]}</div>`;
    show(reply);
  };
  const another = () => { ask(set + 1); show(asked); };
  onButtons(form, { hint: help("hint"), solution: help("solution"), another });
  if (progress[name]?.answer && form.elements.answer) {
    ask(progress[name].set);
    form.elements.answer.value = progress[name].answer;
    check();
  }
}
