let boxes = 0;

// With data-suggest="open" a choice opens its page. Otherwise it fills the box with a team or an athlete.
export function addSuggestions(input) {
  const opens = input.dataset.suggest === "open";
  const list = Object.assign(document.createElement("ul"), { id: `suggestions-${++boxes}`, role: "listbox", ariaLabel: "Suggestions", hidden: true });
  const box = Object.assign(document.createElement("span"), { className: "combo" });
  input.replaceWith(box);
  box.append(input, list);
  Object.assign(input, { role: "combobox", autocomplete: "off", ariaExpanded: "false", ariaAutoComplete: "list" });
  input.setAttribute("aria-controls", list.id);
  let hits = [], active = -1, timer;

  function show(found) {
    [hits, active] = [found, -1];
    list.replaceChildren(...hits.map((hit, number) => {
      const option = Object.assign(document.createElement("li"), { id: `${list.id}-${number}`, role: "option", textContent: hit.title });
      option.append(Object.assign(document.createElement("small"), { textContent: hit.detail }));
      option.addEventListener("mousedown", (event) => { event.preventDefault(); choose(hit); });
      return option;
    }));
    list.hidden = !hits.length;
    input.ariaExpanded = `${!list.hidden}`;
    input.removeAttribute("aria-activedescendant");
  }

  function choose(hit) {
    if (opens) return location.assign(hit.url);
    input.value = hit.kind === "athlete" ? `${hit.title} #${hit.url.split("/").at(-2)}` : hit.title;
    show([]);
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    const query = input.value.trim();
    if (query.length < 2) return show([]);
    timer = setTimeout(async () => {
      const reply = await fetch(`/api/v1/search/?${new URLSearchParams({ q: query, page_size: 8 })}`).catch(() => null);
      const found = reply?.ok ? (await reply.json()).results : [];
      if (input.value.trim() === query && document.activeElement === input) {
        show(found.filter((hit) => opens || ["team", "athlete"].includes(hit.kind)));
      }
    }, 120);
  });
  input.addEventListener("blur", () => show([]));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") show([]);
    if (event.key === "Enter" && active >= 0) { event.preventDefault(); choose(hits[active]); }
    if (!step || !hits.length) return;
    event.preventDefault();
    active = (Math.max(active, -step < 0 ? -1 : 0) + step + hits.length) % hits.length;
    [...list.children].forEach((option, number) => (option.ariaSelected = `${number === active}`));
    input.setAttribute("aria-activedescendant", list.children[active].id);
  });
}
