// Copy and Copy BibTeX.
import { masthead, onClick } from "./events.js";

const SHOWN_MILLISECONDS = 1500;

// A page served over plain HTTP to another machine has no clipboard API.
function copyByCommand(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  document.execCommand("copy");
}

onClick("[data-copy]", async (button) => {
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
  } catch {
    copyByCommand(button.dataset.copy);
  }
  button.dataset.done = masthead().copied;
  setTimeout(() => delete button.dataset.done, SHOWN_MILLISECONDS);
});
