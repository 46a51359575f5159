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
const sliders = all(".slider");
for (const form of sliders) {
  const { stop, row } = form.elements;
  const [readout] = all(".controls b", form), [frame] = all("[aria-live]", form);
  form.oninput = (event) => {
    if (event?.target.closest(".predict")) return;
    const { labels, frames } = dataOf(form);
    frame.innerHTML = frames[row?.value || 0][stop.value];
    stop.setAttribute("aria-valuetext", (readout.textContent = labels[stop.value]));
  };
  form.addEventListener("metricslab-drag", ({ detail }) => { stop.value = detail; form.oninput(); });
  form.onclick = (event) => event.target.closest("label") || stop.focus({ preventScroll: true });
  form.onsubmit = (event) => event.preventDefault();
  form.addEventListener("keyup", (event) => event.key === "Tab" && !projected && show(form));
  onButtons(form, { fill: () => enter(form), shrink: leave });
}

// Full screen shows one slider, with the guess above it and the explanation below it.
let projected;

function neighbour(form, side, selector) {
  let element = form[side];
  const isCode = () => element?.matches(".code, .python, p:empty") && !element.querySelector(".slider");
  while (isCode()) element = element[side];
  return element?.matches(selector) ? [element] : [];
}

function project(form) {
  projected?.putBack();
  projected = null;
  document.documentElement.classList.toggle("projecting", Boolean(form));
  if (!form) return;
  const guess = neighbour(form, "previousElementSibling", ".predict");
  const explanation = neighbour(form, "nextElementSibling", "details");
  const [stage] = all(".stage", form), parts = [...guess, ...explanation];
  const places = parts.map((part) => part.parentNode.insertBefore(new Comment(), part));
  explanation.forEach((details) => (details.open = false));
  stage.prepend(...guess);
  stage.append(...explanation);
  stage.classList.add("full");
  const putBack = () => {
    places.forEach((place, i) => place.replaceWith(parts[i]));
    stage.classList.remove("full", "beside");
    stage.style.zoom = "";
  };
  projected = { form, stage, putBack };
  fit();
  form.elements.stop.focus({ preventScroll: true });
}

// The words go above and below the picture, or beside it: whichever lets it all be larger.
function fit() {
  if (!projected) return;
  const { stage } = projected;
  const room = (beside) => {
    stage.classList.toggle("beside", beside);
    stage.style.zoom = 1;
    return Math.min(innerWidth / stage.offsetWidth, innerHeight / stage.scrollHeight);
  };
  stage.style.zoom = 0.98 * room(room(true) > room(false));
}

function enter(form) {
  project(form);
  // An iPhone, or a course site's frame, refuses. The picture then fills the window.
  document.documentElement.requestFullscreen?.().catch(() => {});
}

async function leave() {
  const form = projected?.form;
  project(null);
  if (document.fullscreenElement) await document.exitFullscreen();
  form?.scrollIntoView({ block: "center" });
}

addEventListener("resize", fit);
addEventListener("toggle", fit, true);
addEventListener("beforeprint", leave);
addEventListener("fullscreenchange", () => document.fullscreenElement || leave());
addEventListener("keydown", (event) => {
  const step = { PageDown: 1, PageUp: -1 }[event.key];
  if (event.key === "Escape") leave();
  if (!projected || !step) return;
  event.preventDefault();
  const unfolded = sliders.filter((form) => !form.closest("details:not([open])"));
  const next = unfolded[unfolded.indexOf(projected.form) + step];
  if (next) project(next);
});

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
const [siteElement] = all("p#notebook");
const site = siteElement ? dataOf(siteElement) : { root: ".", lessons: [], oldKeys: {} };
const KEY = `metricslab ${new URL(site.root, document.baseURI).pathname}`;
let progress = {};

// The first page's own links are its table of contents. Each gets its lesson's count.
const lessons = site.lessons.map(([page, title, countHtml], i) => {
  const link = all("a[href]:not(nav a)").find((a) => a.getAttribute("href").split(/[?#]/)[0] === page);
  link.insertAdjacentHTML("afterend", countHtml);
  if (i === 0) link.id = "contents";
  return { page, title, count: countHtml && link.nextElementSibling };
}).filter(({ count }) => count);

function keep(changes) {
  let stored = {};
  try { stored = JSON.parse(localStorage.getItem(KEY)) ?? {}; } catch {} // storage may be barred
  for (const [name, entry] of [stored, changes ?? {}].flatMap(Object.entries))
    if (entry?.time >= (progress[name]?.time ?? 0)) progress[name] = entry;
  // 0.2 knew a teacher's own exercise by its words alone.
  for (const [old, key] of Object.entries(site.oldKeys)) if (progress[old]) progress[key] ??= progress[old];
  try { if (changes) localStorage.setItem(KEY, JSON.stringify(progress)); } catch {}
  showProgress();
}

function showProgress() {
  const done = (key) => Boolean(progress[key]?.done), keysOf = (count) => JSON.parse(count.dataset.count);
  for (const link of all(".tally a")) link.classList.toggle("done", done(decodeURIComponent(link.hash.slice(1))));
  for (const count of all("[data-count]")) {
    count.querySelector("b").textContent = keysOf(count).filter(done).length;
    count.classList.toggle("done", keysOf(count).every(done));
  }
  // Go on with the lesson last worked on or, if that is done, the next one that is not.
  const answeredAt = (key) => (progress[key]?.answer ? progress[key].time : 0);
  const times = lessons.map(({ count }) => Math.max(...keysOf(count).map(answeredAt)));
  const inTurn = [...lessons.slice(times.indexOf(Math.max(...times))), ...lessons];
  const [goOn] = all(".go-on"), next = inTurn.find(({ count }) => !count.matches(".done"));
  if (!goOn || (goOn.hidden = !next || !Object.keys(progress).some(answeredAt))) return;
  goOn.firstChild.href = next.page;
  goOn.querySelector("b").textContent = next.title;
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
for (const total of all(".total")) {
  const forget = () => {
    if (!confirm(dataOf(total))) return;
    keep(Object.fromEntries(Object.keys(progress).map((name) => [name, { time: Date.now() }])));
    location.reload();
  };
  onButtons(total, { forget });
}

// The link to the other language stays in view, and leads to the section that is being read.
const sections = all(document.querySelector("h2") ? "h2, h3" : ".exercise"); // the review has no headings
for (const link of all(".top [lang]")) {
  new IntersectionObserver((seen) => link.classList.toggle("floating", !seen.at(-1).isIntersecting))
    .observe(link.parentNode);
  link.onclick = () => {
    const isAbove = (section) => section.getBoundingClientRect().top < innerHeight / 3;
    link.hash = sections.findLast(isAbove)?.id ?? "";
  };
}
sections.forEach((section, i) => (section.id ||= `section-${i + 1}`));

// Exercises
for (const form of all(".exercise")) {
  const [asked] = all(".asked", form), [reply] = all(".reply", form), name = form.getAttribute("id");
  let set = 0;
  const current = () => dataOf(form)[set];
  const ask = (n) => {
    set = n % dataOf(form).length;
    asked.innerHTML = current().asked;
    reply.innerHTML = "";
    form.classList.toggle("last", set > 0 && set === dataOf(form).length - 1);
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
  const another = () => {
    ask(set + 1);
    all("[data-action=another], [data-action=first]", form).forEach((button) => button.focus());
    show(asked);
  };
  onButtons(form, { hint: help("hint"), solution: help("solution"), another, first: another });
  if (progress[name]?.answer && form.elements.answer) {
    ask(progress[name].set);
    form.elements.answer.value = progress[name].answer;
    // What was done stays done, even if the exercise has been given other numbers since.
    if (!check() && progress[name].done) reply.innerHTML = "";
  }
}
