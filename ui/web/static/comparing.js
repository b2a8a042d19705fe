// Papers picked for a comparison wait in a tray, across chats, pages and tabs.
import { onClick, onRedraw, send } from "./events.js";

const [FEWEST, MOST] = [2, 8];
const picked = new Set();

function markButtons() {
  for (const button of document.querySelectorAll("[data-pick]")) {
    button.ariaPressed = picked.has(button.dataset.pick);
  }
}

function draw() {
  const tray = document.getElementById("tray");
  tray.hidden = !picked.size;
  tray.querySelector("b").textContent = picked.size;
  tray.elements.go.disabled = picked.size < FEWEST;
  markButtons();
}

onClick("[data-pick]", ({ dataset: { pick } }) => {
  if (!picked.delete(pick) && picked.size < MOST) picked.add(pick);
  draw();
});
onRedraw(() => picked.size && markButtons());

document.addEventListener("submit", (event) => {
  const tray = event.target;
  if (tray.id !== "tray") return;
  event.preventDefault();
  const columns = tray.elements.columns.value.replace(/[，、]/g, ", ");
  send("ask", { ask: { command: "compare", papers: [...picked], columns } });
  tray.reset();
});
document.addEventListener("reset", (event) => {
  if (event.target.id !== "tray") return;
  picked.clear();
  draw();
});
