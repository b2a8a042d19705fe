// What the other scripts share: hearing of clicks and redraws, and telling the server.

export function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export function onRedraw(handle) {
  const watched = { childList: true, characterData: true, subtree: true };
  new MutationObserver(handle).observe(document.body, { ...watched, attributeFilter: ["data-chat"] });
  handle();
}

export function showTab(name) {
  const tab = document.getElementById(`${name}-tab-button`);
  if (tab?.getAttribute("aria-selected") !== "true") tab?.click();
}

export function send(action, detail) {
  if (action === "ask") showTab("chat");
  document.dispatchEvent(new CustomEvent(`citewell:${action}`, { detail }));
}

// The language, and the few strings that scripts need.
export const masthead = () => document.querySelector(".masthead")?.dataset;
