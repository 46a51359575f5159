// The line that can be dragged and the guess that can be tapped, for a notebook and a page alike.
// It listens once, on the document, since pictures and prose come and go.
if (!window.metricslabListens) {
  window.metricslabListens = true;

  // The stop whose line is nearest. Stops that share a place are nudged apart, in their order.
  const stopAt = (panel, clientX) => {
    const {left, width} = panel.getBoundingClientRect();
    const x = (clientX - left) / width * panel.viewBox.baseVal.width;
    const places = panel.dataset.linePlaces.split(' ').map(Number);
    const nudge = Math.sign(places.at(-1) - places[0]) / 1000;
    const distances = places.map((place, stop) => Math.abs(place + stop * nudge - x));
    return distances.indexOf(Math.min(...distances));
  };

  // Whoever owns the slider hears "metricslab-drag", and moves the slider to that stop.
  document.addEventListener('pointerdown', press => {
    const panel = press.target.closest?.('svg[data-line-places]');
    if (!panel || press.button || !press.isPrimary) return;
    let stop;
    const moveTo = ({clientX}) => {
      const nearest = stopAt(panel, clientX);
      if (nearest === stop) return;
      stop = nearest;
      panel.dispatchEvent(new CustomEvent('metricslab-drag', {detail: stop, bubbles: true}));
    };
    // A finger may be about to scroll the page, so it moves nothing until it goes sideways or lifts.
    const sideways = ({clientX, clientY}) =>
      Math.abs(clientX - press.clientX) > Math.max(6, Math.abs(clientY - press.clientY));
    if (press.pointerType === 'mouse') moveTo(press);
    panel.setPointerCapture(press.pointerId);
    panel.onpointermove = move => { if (stop !== undefined || sideways(move)) moveTo(move); };
    panel.onpointerup = moveTo;
    panel.onlostpointercapture = () => { panel.onpointermove = panel.onpointerup = null; };
  });

  // A guess's options become the browser's own radio buttons. Nothing ever reads them.
  let guesses = 0;
  document.addEventListener('animationstart', ({animationName, target: list}) => {
    if (animationName !== 'metricslab-guess' || list.matches('.metricslab-guess')) return;
    guesses += 1;
    list.classList.add('metricslab-guess');
    list.setAttribute('role', 'radiogroup');
    list.setAttribute('aria-label', list.previousElementSibling?.textContent ?? '');
    for (const [i, option] of [...list.children].entries()) {
      const label = document.createElement('label');
      label.innerHTML = `<input type="radio" name="guess-${guesses}" autocomplete="off">
        <span><b>${String.fromCharCode('A'.charCodeAt() + i)}</b> </span>`;
      label.lastChild.append(...option.childNodes);
      option.append(label);
      option.setAttribute('role', 'none');
    }
    // JupyterLab would open the cell's editor, or take these keys as shortcuts.
    list.ondblclick = event => event.stopPropagation();
    list.onkeydown = event => { if (/^(Arrow| $)/.test(event.key)) event.stopPropagation(); };
  });
}
