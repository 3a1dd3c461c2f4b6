// Keeps what is typed in this browser until the site has taken it, so that a closed tab loses nothing.
const SENT = "lab:sent";

export function keepUnsaved(form, key, refused) {
  // `opened` goes too, so that text brought back still warns if someone has saved since.
  const names = ["title", "summary", "body", "byline", "tags", "cover", "slug", "name", "definition", "aliases", "opened"];
  const fields = names.map((name) => form.querySelector(`[name=${name}]`)).filter(Boolean);
  const keep = () => {
    const values = Object.fromEntries(fields.map((field) => [field.name, field.value]));
    localStorage.setItem(key, JSON.stringify({ at: Date.now(), values }));
  };

  const sent = sessionStorage.getItem(SENT);
  sessionStorage.removeItem(SENT);
  if (sent && document.querySelector(".messagelist .success")) localStorage.removeItem(sent);
  if (refused) keep();

  const kept = JSON.parse(localStorage.getItem(key));
  const differs = ({ name, value }) => name !== "opened" && (kept.values[name] ?? value).trim() !== value.trim();
  if (kept && fields.some(differs)) {
    const banner = document.querySelector("#rescue");
    banner.querySelector("time").textContent = new Date(kept.at).toLocaleString();
    banner.hidden = false;
    banner.addEventListener("click", ({ target }) => {
      if (target.value === "restore") {
        for (const field of fields) field.value = kept.values[field.name] ?? field.value;
        form.elements.body.dispatchEvent(new Event("input", { bubbles: true }));
      } else if (target.value === "discard") {
        localStorage.removeItem(key);
      }
      banner.hidden = Boolean(target.value);
    });
  } else if (!refused) {
    localStorage.removeItem(key);
  }
  form.addEventListener("input", keep);
  form.addEventListener("submit", () => sessionStorage.setItem(SENT, key));
}
