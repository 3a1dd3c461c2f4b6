// The form works without any of this, as a plain text box.
import { addImages } from "./images.js";
import { addPreview } from "./preview.js";
import { keepUnsaved } from "./rescue.js";
import { addToolbar } from "./toolbar.js";

const settings = document.querySelector("#editing").dataset;
const editor = document.querySelector(".editor");

// Posts to the admin, and gives the reply or throws a message for the writer.
async function send(url, values, signal) {
  const body = new FormData();
  body.set("csrfmiddlewaretoken", editor.closest("form").elements.csrfmiddlewaretoken.value);
  for (const [name, value] of Object.entries(values)) body.set(name, value);
  const reply = await fetch(url, { method: "POST", body, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("The site cannot be reached. Your text is kept in this browser.");
  });
  if (reply.redirected || reply.status === 403) throw new Error("You have been signed out, or may not do this. Your text is kept in this browser.");
  const answer = await reply.json().catch(() => ({ error: `The site refused that (${reply.status}).` }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

function offerTags(field) {
  const choices = document.querySelector(".tag-choices");
  field.closest(".form-row").querySelector(".help").append(choices);
  choices.hidden = false;
  choices.addEventListener("click", ({ target }) => {
    if (target === choices) return;
    const names = field.value.split(",").map((name) => name.trim());
    field.value = [...new Set([...names, target.textContent])].filter(Boolean).join(", ");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

function nameThePublishButton(form) {
  const button = form.querySelector("[value=publish]");
  const rename = () => (button.textContent = new Date(`${form.elements.publish_at.value}Z`) > new Date() ? "Schedule" : "Publish");
  form.addEventListener("input", rename);
  rename();
}

if (editor) {
  const form = editor.closest("form");
  addToolbar(editor);
  addImages(editor, (values) => send(settings.upload, values));
  addPreview(editor, settings.styles.split(" "), (body, signal) => send(settings.render, { body, id: settings.id }, signal));
  keepUnsaved(form, `lab:${settings.user}:${location.pathname}`, "refused" in settings);
  if (form.elements.tags) offerTags(form.elements.tags);
  if (form.elements.publish_at) nameThePublishButton(form);
  document.querySelector("#preview-link")?.addEventListener("focus", ({ target }) => target.select());
  document.addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    form.querySelector("[value=save], [name=_continue]").click();
  });
}
