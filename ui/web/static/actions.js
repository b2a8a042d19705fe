// Buttons that reach the server, change the tab, or fold something.
import { onClick, send, showTab } from "./events.js";

function confirmed(button) {
  const dialog = document.getElementById("confirmation");
  dialog.querySelector("p").textContent = button.dataset.confirm;
  dialog.querySelector("[value=yes]").textContent = button.ariaLabel ?? button.textContent;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

function unfold(name, open) {
  document.querySelector(`[data-toggle="${name}"]`)?.setAttribute("aria-expanded", open);
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu === except;
}

onClick("[data-action]", async (button) => {
  const { action, detail, confirm } = button.dataset;
  if (confirm && !(await confirmed(button))) return;
  send(action, JSON.parse(detail));
  if (action === "turn_page") document.getElementById("library-tab").scrollTo(0, 0);
  if (action === "open_chat") {
    unfold("recent", false);
    document.querySelector("#question textarea").focus();
  }
});
onClick("[data-tab]", (button) => showTab(button.dataset.tab));
onClick("[data-toggle]", (button) => unfold(button.dataset.toggle, button.ariaExpanded !== "true"));
onClick("*", (element) => {
  closeMenus(element.closest("summary")?.parentElement);
  if (!element.closest("#recent, dialog, [data-toggle=recent]")) unfold("recent", false);
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  closeMenus();
  unfold("recent", false);
});
