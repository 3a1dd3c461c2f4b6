function valueOf(cell) {
  const text = cell.dataset.sort ?? cell.textContent.trim().replace("−", "-");
  const number = /^\d{4}-\d\d(-\d\d)?$/.test(text) ? NaN : parseFloat(text.replaceAll(",", ""));
  return text === "–" || text === "" ? null : Number.isNaN(number) ? text : number;
}

export function makeSortable(table) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    if ("unsorted" in heading.dataset) return;
    const button = Object.assign(document.createElement("button"), { type: "button", className: "sort" });
    button.setAttribute("aria-label", `Sort by ${heading.textContent.trim()}`);
    heading.append(button);
    heading.addEventListener("click", (event) => {
      if (event.target.closest("a")) return;
      const upFirst = heading.matches(".name, .text, .rank, [data-lowest-first]");
      const up = heading.ariaSort ? heading.ariaSort === "descending" : upFirst;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", up ? "ascending" : "descending");
      const note = document.querySelector(".note.sorting");
      if (note && table.nextElementSibling?.matches(".pager")) {
        table.before(note);
        note.hidden = false;
      }
      const rows = [...table.tBodies[0].rows].map((row) => [valueOf(row.cells[column]), row]);
      rows.sort(([a], [b]) => {
        if (a === null || b === null) return (a === null) - (b === null); // blanks go last either way
        const order = typeof a === "number" && typeof b === "number" ? a - b : `${a}`.localeCompare(`${b}`);
        return up ? order : -order;
      });
      table.tBodies[0].append(...rows.map(([, row]) => row));
    });
  });
}
