// Has the server redraw the builder's form as it is filled in, and keeps the draft in the browser.

import { fieldsOf } from "./commands.js";
import { morphChildren } from "./morph.js";
import { toast } from "./toasts.js";

const form = document.getElementById("builder-form");
const notice = document.getElementById("draft-restored");
const draftKey = `draft:${form.dataset.redraw}`;
const revision = form.elements._revision?.value ?? "";
const TYPING_PAUSE = 150;

const filledIn = () => fieldsOf(form).toString();
const untouched = filledIn();
const presses = [];
let shown = untouched;
let drawing = false;
let saved = false;
let timer;

/** Presses wait their turn. An answer to a form that has since changed is asked for again. */
async function redraw() {
  if (drawing) return;
  drawing = true;
  form.toggleAttribute("data-drawing", true);
  try {
    while (presses.length || filledIn() !== shown) {
      const [sent, press] = [filledIn(), presses[0]];
      const fresh = await drawn(press ? `${sent}&${new URLSearchParams({ do: press })}` : sent);
      if (filledIn() !== sent) continue;
      presses.shift();
      show(fresh, Boolean(press));
    }
  } catch (error) {
    presses.length = 0;
    toast(error.message, { refusal: true });
  } finally {
    drawing = false;
    form.toggleAttribute("data-drawing", false);
  }
}

async function drawn(fields) {
  const body = new URLSearchParams(fields);
  if (revision) body.set("_revision", revision);
  const response = await fetch(form.dataset.redraw, { method: "POST", body }).catch(() => null);
  if (!response) throw new Error("The table did not answer. Your draft is kept in this browser.");
  if (!response.ok) throw new Error((await response.json()).error);
  return new DOMParser().parseFromString(await response.text(), "text/html").getElementById(form.id);
}

function show(fresh, withItsValues) {
  const known = new Set(form.querySelectorAll(".entry"));
  morphChildren(form, fresh);
  if (withItsValues) form.reset();
  shown = filledIn();
  keep();
  const added = [...form.querySelectorAll(".entry")].filter((entry) => !known.has(entry));
  if (withItsValues && added.length === 1 && added[0].querySelector("input[type=text]")?.value === "") {
    if (document.activeElement.matches("body, button, summary")) added[0].querySelector("input[type=text]").focus();
  }
}

// A browser that refuses storage still builds; it only forgets on a reload.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function keep() {
  if (saved) return;
  stored((storage) => (filledIn() === untouched ? forget() : storage.setItem(draftKey, filledIn())));
}

function forget() {
  stored((storage) => storage.removeItem(draftKey));
}

async function restore() {
  const draft = stored((storage) => storage.getItem(draftKey));
  if (!draft) return;
  const outdated = (new URLSearchParams(draft).get("_revision") ?? "") !== revision;
  notice.querySelector("span").textContent = outdated
    ? "This is your unsaved draft. The character has changed since; saving replaces its build."
    : "This is your unsaved draft.";
  form.inert = true;
  try {
    show(await drawn(draft), true);
    notice.hidden = false;
  } catch (error) {
    toast(error.message, { refusal: true });
  } finally {
    form.inert = false;
  }
}

form.addEventListener("input", () => {
  keep();
  clearTimeout(timer);
  timer = setTimeout(redraw, TYPING_PAUSE);
});

form.addEventListener("submit", (event) => {
  if (event.submitter?.name !== "do") return;
  event.preventDefault();
  event.stopPropagation();
  const picker = event.submitter.closest("[data-picker]");
  if (picker) {
    picker.open = false;
    picker.querySelector("summary").focus();
  }
  presses.push(event.submitter.value);
  redraw();
});

// A field that stops a save must be seen, even inside a closed panel.
form.addEventListener("invalid", (event) => event.target.closest("details")?.setAttribute("open", ""), true);

form.addEventListener("done", () => {
  saved = true;
  forget();
});

notice.querySelector("button").addEventListener("click", () => {
  forget();
  location.assign(form.dataset.redraw);
});

restore();
