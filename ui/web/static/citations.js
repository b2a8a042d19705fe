// A click on a citation brings up its paper, with the supporting sentence lit.
import { masthead, onClick } from "./events.js";

let lastCitation = null;

async function showCards(turn, page) {
  const sources = turn.querySelector(".sources");
  const address = `${turn.dataset.address}/papers?page=${page}&language=${masthead().language}`;
  const response = await fetch(new URL(address, location.origin)).catch(() => null);
  if (response?.ok) sources.innerHTML = await response.text();
  else sources.textContent = masthead().unreachable;
  sources.scrollTo(0, 0);
}

async function cardFor(turn, number) {
  const find = () => turn.querySelector(`.card[data-number="${number}"]`);
  if (!find() && turn.dataset.address) {
    await showCards(turn, Math.ceil(number / turn.dataset.cardsAPage));
  }
  return find();
}

onClick(".cite", async (citation, event) => {
  event.preventDefault();
  const card = await cardFor(citation.closest(".turn"), citation.dataset.paper);
  if (!card) return;
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  const spans = JSON.parse(citation.dataset.spans);
  const marks = [...card.querySelectorAll("mark")].filter(({ dataset: { start } }) =>
    spans.some(([from, to]) => from <= start && start < to),
  );
  for (const element of [card, citation, ...marks]) element.classList.add("lit");
  card.querySelector("details").open = true;
  card.focus({ preventScroll: true });
  for (const element of [card, marks[0]]) element?.scrollIntoView({ block: "nearest" });
  lastCitation = citation;
});

onClick("[data-cards]", (button) => showCards(button.closest(".turn"), button.dataset.cards));

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target.closest?.(".card.lit")) lastCitation?.focus();
});
