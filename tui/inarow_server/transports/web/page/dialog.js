// The page's one dialog. Whatever it shows goes in as text, never as markup.

const [dialog, words, field, text, buttons] = ["dialog", "words", "field", "text", "buttons"].map(
  (id) => document.getElementById(id),
);
let answer = () => {};

dialog.addEventListener("cancel", (event) => event.preventDefault());
// A browser lets a second Esc close any dialog, which would leave its question unanswered.
dialog.addEventListener("close", () => dialog.dataset.asking && dialog.showModal());
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  choose(Number(event.submitter?.value ?? 0));
});

/** Resolves to the number of the chosen label. `code` fills a field, and `shown` is to be copied. */
export function ask(sentence, labels, { code = null, shown = null } = {}) {
  answer({ choice: -1 });
  words.textContent = sentence;
  field.hidden = field.disabled = code === null;
  field.value = code ?? "";
  text.hidden = shown === null;
  text.value = shown ?? "";
  buttons.replaceChildren(...labels.map(button));
  dialog.dataset.asking = "yes";
  if (!dialog.open) dialog.showModal();
  (code === "" ? field : buttons.firstChild).focus();
  return new Promise((resolve) => (answer = resolve));
}

/** Answers the open question, as its button would. */
export function choose(choice) {
  if (choice === 0 && !text.hidden) {
    text.select();
    document.execCommand("copy");
  }
  delete dialog.dataset.asking;
  dialog.close();
  answer({ choice, code: field.value });
}

function button(label, number) {
  const element = document.createElement("button");
  return Object.assign(element, { textContent: label, value: number, formNoValidate: number > 0 });
}
