// Keeps the newest question in view, and the open chat in the address, so a reload finds it again.
import { onRedraw } from "./events.js";

const NEAR_PIXELS = 60;
const seenAs = new WeakMap();
let [shownChat, wasWorking, atQuestion] = [undefined, false, false];

const showLastTurn = () => document.querySelector("#thread .turn:last-child")?.scrollIntoView();

function followChat() {
  const chat = document.querySelector("[data-chat]")?.dataset.chat;
  if (chat === undefined || chat === shownChat) return;
  const address = new URL(location.href);
  if (chat) address.searchParams.set("chat", chat);
  else address.searchParams.delete("chat");
  history.replaceState(null, "", address);
  if (!wasWorking) showLastTurn();
  shownChat = chat;
}

function followAnswer() {
  const working = document.querySelector(".turn.working");
  if (working && !wasWorking) working.scrollIntoView();
  if (working) {
    const top = document.getElementById("scroller").getBoundingClientRect().top;
    atQuestion = Math.abs(working.getBoundingClientRect().top - top) < NEAR_PIXELS;
  } else if (wasWorking && atQuestion && !document.querySelector("#live .turn")) {
    // Earlier turns fold up as the thread is redrawn. A reader who has scrolled is left in peace.
    requestAnimationFrame(showLastTurn);
  }
  wasWorking = Boolean(working);
}

// Adding papers and saving settings report below their forms, which may be out of sight.
function followReports() {
  for (const report of document.querySelectorAll(":is(#report, #outcome) :is(.box, .note)")) {
    if (seenAs.get(report) !== report.className) report.scrollIntoView({ block: "nearest" });
    seenAs.set(report, report.className);
  }
}

onRedraw(() => {
  followChat();
  followAnswer();
  followReports();
});
