// The language and the theme follow the browser until their switches are used.
import { masthead, onClick, onRedraw } from "./events.js";

const THEME = "citewell-theme";
const YEAR_SECONDS = 365 * 24 * 60 * 60;

function applyTheme() {
  const chosen = localStorage.getItem(THEME);
  if (chosen) document.body.classList.toggle("dark", chosen === "dark");
}

onClick("[data-switch-theme]", () => {
  localStorage.setItem(THEME, document.body.classList.contains("dark") ? "light" : "dark");
  applyTheme();
});

onClick("[data-switch-language]", ({ dataset: { switchLanguage } }) => {
  document.cookie = `citewell-language=${switchLanguage}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  location.assign(`/${location.search}`);
});

// Gradio sets both from the browser while it starts.
onRedraw(() => {
  applyTheme();
  document.documentElement.lang = masthead()?.language ?? "en";
});
