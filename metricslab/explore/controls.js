// Runs when an explorer reaches the page. Nothing here is needed to move the picture.
const box = this.closest('.metricslab-explorer');

// The guess above keeps its looks while this output is cleared or out of the page.
window.metricslabStyle ??= document.head.appendChild(
  Object.assign(document.createElement('style'), {textContent: this.textContent}));

if (!box.seen) box.addEventListener('metricslab-drag', ({detail: stop}) => {
  box.querySelector('.noUi-target').noUiSlider.set(stop);
});

// JupyterLab takes the arrow keys unless the handle has the focus, so any click gives it that.
box.onclick = () => box.querySelector('.noUi-handle').focus({preventScroll: true});

// The number beside the slider would take typing, and then ignore it.
box.onbeforeinput = event => event.preventDefault();

// Shift+Enter scrolls to the next cell, wherever that leaves the slider. Run All is left alone.
const place = cell => Number(cell?.dataset.windowedListIndex);
const active = box.closest('.jp-Notebook')?.querySelector('.jp-Cell.jp-mod-active');
if (!box.seen && [0, 1].includes(place(active) - place(box.closest('.jp-Cell')))) {
  // JupyterLab goes on scrolling while the output grows, so hold on briefly, or until the user acts.
  const reveal = setInterval(() => box.scrollIntoView({block: 'nearest'}), 30);
  const stop = () => clearInterval(reveal);
  setTimeout(stop, 600);
  for (const event of ['wheel', 'pointerdown', 'keydown']) {
    addEventListener(event, stop, {once: true, capture: true, passive: true});
  }
}
box.seen = true;
