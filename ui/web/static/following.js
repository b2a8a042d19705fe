// Keeps the newest question in view, and the open chat in the address, so a reload finds it again.
import { onRedraw } from "./events.js";

let [shownChat, wasWorking, shownReport] = [undefined, false, ""];

function followChat() {
  const chat = document.querySelector("[data-chat]")?.dataset.chat;
  if (chat === undefined || chat === shownChat) return;
  const address = new URL(location.href);
  if (chat) address.searchParams.set("chat", chat);
  else address.searchParams.delete("chat");
  history.replaceState(null, "", address);
  if (!wasWorking) document.querySelector("#thread .turn:last-child")?.scrollIntoView();
  shownChat = chat;
}

function followAnswer() {
  const working = document.querySelector(".turn.working");
  if (working && !wasWorking) working.scrollIntoView();
  wasWorking = Boolean(working);
}

function followReport() {
  const report = document.querySelector("#report :is(.box, .note)");
  if (report && report.className !== shownReport) report.scrollIntoView({ block: "nearest" });
  shownReport = report?.className;
}

onRedraw(() => {
  followChat();
  followAnswer();
  followReport();
});
