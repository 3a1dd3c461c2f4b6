// Shows the values nearest the pointer, a finger or the arrow keys. A spot is [x%, y%, heading, value].
export function addChartTips(chart) {
  const series = JSON.parse(chart.dataset.tips);
  const stops = [...new Set(series.flatMap(({ spots }) => spots.map(([x]) => x)))].sort((a, b) => a - b);
  const plot = chart.querySelector(".plot");
  const tip = Object.assign(document.createElement("div"), { className: "tip", hidden: true, role: "status" });
  const cursor = document.createElementNS(plot.namespaceURI, "line");
  cursor.setAttribute("class", "cursor");
  plot.append(cursor);
  chart.append(tip);
  plot.tabIndex = 0;
  let at = stops.length - 1;

  function show() {
    const x = stops[at];
    tip.replaceChildren(document.createElement("b"));
    series.forEach(({ label, spots }, number) => {
      const spot = spots.findLast(([from]) => from <= x);
      if (!spot || x > spots.at(-1)[0]) return;
      if (spot[0] === x) tip.firstChild.textContent = spot[2];
      tip.append(Object.assign(document.createElement("span"), { className: `s${number}`, textContent: `${label} ${spot[3]}` }));
    });
    for (const [name, value] of Object.entries({ x1: `${x}%`, x2: `${x}%`, y2: "100%" })) cursor.setAttribute(name, value);
    tip.hidden = false;
    const box = plot.getBoundingClientRect();
    const left = box.left - chart.getBoundingClientRect().left + (box.width * x) / 100;
    tip.style.left = `${Math.max(0, x > 50 ? left - tip.offsetWidth - 10 : left + 10)}px`;
  }

  function hide(event) {
    if (event.pointerType === "touch") return; // it stays after the finger lifts
    tip.hidden = true;
    cursor.removeAttribute("y2");
  }

  function point(event) {
    const box = plot.getBoundingClientRect();
    const x = (100 * (event.clientX - box.left)) / box.width;
    at = stops.reduce((best, stop, index) => (Math.abs(stop - x) < Math.abs(stops[best] - x) ? index : best), 0);
    show();
  }

  plot.addEventListener("pointermove", point);
  plot.addEventListener("pointerdown", point);
  plot.addEventListener("pointerleave", hide);
  plot.addEventListener("blur", hide);
  plot.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    at = Math.min(Math.max(at + step, 0), stops.length - 1);
    show();
  });
}
