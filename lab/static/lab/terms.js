// Shows a glossary link's definition on hover, on focus, and on a first tap. Without this, its title does.
const box = Object.assign(document.createElement("div"), { className: "definition", id: "definition", role: "tooltip", hidden: true });
let current, leaving, tapped;

function hide() {
  box.hidden = true;
  current?.removeAttribute("aria-describedby");
  current = null;
}

function show(link) {
  hide();
  current = link;
  link.dataset.definition ??= link.title;
  link.removeAttribute("title");
  link.setAttribute("aria-describedby", box.id);
  box.replaceChildren(`${link.dataset.definition} `, Object.assign(document.createElement("a"), { href: link.href, textContent: "More", tabIndex: -1 }));
  box.hidden = false;
  const at = link.getBoundingClientRect();
  box.style.top = `${at.bottom + scrollY + 4}px`;
  box.style.left = `${scrollX + Math.max(8, Math.min(at.left, document.documentElement.clientWidth - box.offsetWidth - 8))}px`;
}

function follow(event) {
  if (event.pointerType === "touch") return;
  const link = event.target.closest("a.term");
  clearTimeout(leaving);
  if (link) show(link);
  else if (!box.contains(event.target)) leaving = setTimeout(hide, 200); // time to reach the box
}

document.querySelector("main").append(box);
document.addEventListener("pointerover", follow);
document.addEventListener("focusin", follow);
document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
document.addEventListener("pointerdown", (event) => {
  const link = event.target.closest("a.term");
  tapped = event.pointerType === "touch" && link !== current ? link : null;
  if (!link && !box.contains(event.target)) hide();
});
document.addEventListener("click", (event) => {
  if (!tapped) return;
  event.preventDefault();
  show(tapped);
  tapped = null;
});
