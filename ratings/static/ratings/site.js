// Everything here is an extra: each page reads and works without it.
import { addChartTips } from "./charts.js";
import { makeSortable } from "./tables.js";
import { addSuggestions } from "./suggest.js";

const DAY = { day: "numeric", month: "short", year: "numeric" };
const TIME = { hour: "numeric", minute: "2-digit", timeZoneName: "short" };

function enhance(root) {
  for (const time of root.querySelectorAll("time[data-local]")) {
    const when = new Date(time.dateTime);
    // The date is written as everywhere else on the site, and the time as the reader writes it.
    const day = time.dataset.local === "datetime" ? `${when.toLocaleDateString("en-GB", DAY)}, ` : "";
    const weekday = when.toLocaleDateString("en-GB", { weekday: "short" });
    const otherDay = time.dataset.listed && time.dataset.listed !== weekday ? `${weekday} ` : "";
    time.textContent = day + otherDay + when.toLocaleTimeString(undefined, TIME);
  }
  root.querySelectorAll("table.sortable").forEach(makeSortable);
  root.querySelectorAll(".chart").forEach(addChartTips);
  root.querySelectorAll("input[data-suggest]").forEach(addSuggestions);
}

// A what-if form fetches its own page again, and swaps in the parts marked data-live.
function followPicks(form) {
  let request;
  form.addEventListener("change", async () => {
    const picks = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
    const url = `${location.pathname}?${picks}`;
    history.replaceState(null, "", url);
    request?.abort();
    request = new AbortController();
    document.querySelector("#outcome").ariaBusy = "true";
    try {
      const reply = await fetch(url, { signal: request.signal });
      if (!reply.ok) return location.reload();
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      const focused = document.activeElement.id;
      const scrolled = [...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.scrollTop]);
      for (const part of page.querySelectorAll("[data-live]")) {
        document.getElementById(part.id).replaceWith(part);
        enhance(part);
      }
      for (const [id, top] of scrolled) document.getElementById(id).scrollTop = top;
      document.getElementById(focused)?.focus({ preventScroll: true });
    } catch (error) {
      if (error.name !== "AbortError") location.reload();
    }
  });
}

enhance(document);
document.querySelectorAll("form[data-picks]").forEach(followPicks);
