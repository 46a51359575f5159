// A kernel that is shut down tells the page nothing. So each action marks its row as waiting and
// pings the kernel, whose reply runs this script again. `this` is the element that carries it.
const form = this.closest('.metricslab-form');
if (!form) return;
const ping = () => form.querySelector('.metricslab-ping').click();
const waiting = () => form.querySelectorAll('[data-waiting]');
if (form.behind) {  // more was done since the last ping
  form.behind = false;
  return ping();
}

// A file that Python has just made, because a button asked for it, is downloaded once.
const file = form.querySelector('.metricslab-hidden a:not([data-seen])');
if (file) file.dataset.seen = true;
if (file && waiting().length) file.click();
waiting().forEach(row => delete row.dataset.waiting);

// The reply to a button may be below the edge of the window.
const panes = form.pressed?.querySelectorAll('.metricslab-row ~ * .widget-html-content:not(:empty)');
[...panes ?? []].at(-1)?.scrollIntoView({block: 'nearest'});
form.pressed = null;

form.held?.click();
form.held = null;
if (form.listening) return;

form.listening = true;
form.style.setProperty('--restarted', JSON.stringify(this.dataset.restarted));
form.style.setProperty('--reopened', JSON.stringify(this.dataset.reopened));

// JupyterLab disconnects widgets at a restart, but not when a new kernel follows one that ended.
form.dataset.started = this.dataset.started;
for (const other of form.closest('.jp-Notebook')?.querySelectorAll('.metricslab-form') ?? []) {
  if (Number(other.dataset.started) < Number(form.dataset.started)) {
    other.classList.add('jupyter-widgets-disconnected');
  }
}

// When a notebook is opened again, its kernel can no longer change what is saved with it.
const seen = localStorage['metricslab-forms'] ?? '';
if (seen.includes(this.dataset.id)) form.dataset.reopened = true;
else localStorage['metricslab-forms'] = seen.slice(-20000) + this.dataset.id;

const wait = part => {
  if (!part) return;
  if (waiting().length) form.behind = true; else ping();
  part.dataset.waiting = this.dataset.silent;
};
form.addEventListener('change', ({target}) => wait(target.closest('.metricslab-row')));
form.addEventListener('click', ({target}) => {
  if (!target.closest('.metricslab-row button')) return;
  form.pressed = target.closest('.metricslab-exercise');
  wait(target.closest('.metricslab-row'));
});

// A tally is only looked at. It pings when it comes into view, and just after any click or key.
// Pinging all the time would keep Binder or a hub from ending a kernel that nobody uses.
const watchTally = () => waiting().length || wait(form.querySelector('.metricslab-tally'));
new IntersectionObserver(changes => {
  clearInterval(form.timer);
  if (!changes.at(-1).isIntersecting) return;
  watchTally();
  form.timer = setInterval(() => navigator.userActivation.isActive && watchTally(), 1000);
}).observe(form);

// ipywidgets may hold a new value back, but never a click. So Check waits for its answer to arrive.
form.addEventListener('click', event => {
  if (event.target.matches('.metricslab-main') && waiting().length) {
    form.held = event.target;
    event.stopPropagation();
  }
}, true);

// Keys belong to the control, not to JupyterLab's shortcuts, and Enter checks.
form.addEventListener('keydown', event => {
  const {target, key} = event;
  const row = target.closest('.metricslab-row'), command = event.ctrlKey || event.metaKey;
  if (command && key == 's' && target.matches('[type=text]')) {  // a box would swallow Save
    event.preventDefault();
    form.dispatchEvent(new KeyboardEvent('keydown', event));
  }
  if (!row || command || event.shiftKey && target.matches('button')) return;
  event.stopPropagation();
  if (key == 'Enter' && target.matches('input') && !event.isComposing) {
    target.dispatchEvent(new Event('change', {bubbles: true}));
    row.querySelector('.metricslab-main')?.click();
  }
}, true);
