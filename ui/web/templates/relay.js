// Gradio runs this once, for the header, and lets Python listen for each name that it quotes.
for (const name of {{ actions | tojson }}) {
  document.addEventListener(`citewell:${name}`, (event) => trigger(name, event.detail));
}
