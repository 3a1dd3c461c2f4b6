import { typeBlock } from "./toolbar.js";

// Images come by the toolbar's button, or are pasted or dropped into the text.
export function addImages(editor, upload) {
  const box = editor.querySelector("textarea");
  const dialog = editor.querySelector(".pick-image");
  const [file, description] = dialog.querySelectorAll("input");
  const failure = dialog.querySelector(".failure");
  const button = dialog.querySelector("[data-upload]");

  function insert(url, alt) {
    dialog.close();
    file.value = description.value = failure.textContent = "";
    typeBlock(box, `![${alt.replace(/[\\[\]*_`${]/g, "\\$&")}](${url})`);
  }

  button.addEventListener("click", async () => {
    if (!file.files.length || !description.value.trim()) {
      failure.textContent = "Choose a file and describe it.";
      return;
    }
    button.disabled = true;
    try {
      const { id, url, alt } = await upload({ upload: file.files[0], alt: description.value });
      box.form.elements.cover?.add(new Option(alt, id), 1);
      insert(url, alt);
    } catch (error) {
      failure.textContent = error.message;
    }
    button.disabled = false;
  });
  description.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or it would submit the post
    button.click();
  });
  for (const recent of dialog.querySelectorAll(".recent button")) {
    recent.addEventListener("click", () => insert(recent.value, recent.firstChild.alt));
  }
  for (const kind of ["paste", "drop"]) {
    box.addEventListener(kind, (event) => {
      const carried = event.clipboardData ?? event.dataTransfer;
      // Office programs put a picture of the copied text beside the text itself.
      if (!carried.files.length || (kind === "paste" && carried.getData("text/plain"))) return;
      event.preventDefault();
      file.files = carried.files;
      dialog.showModal();
      description.focus();
    });
  }
}
