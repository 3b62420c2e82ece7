// `[data-preview=URL]` inside a form shows what that URL makes of the form as it is filled in.
// One that is slow to work out is asked for `data-once`, and is given a new `id` when it is out of date.

import { fieldsOf } from "./fields.js";
import { notice } from "./notices.js";

const latest = new WeakMap();

async function preview(target) {
  if (target.hasAttribute("data-once") && latest.has(target)) return;
  const request = {};
  latest.set(target, request);
  try {
    const body = fieldsOf(target.closest("form"));
    const response = await fetch(target.dataset.preview, { method: "POST", body });
    const text = await response.text();
    if (latest.get(target) !== request) return;
    if (response.ok) show(target, text);
    else target.replaceChildren(notice(JSON.parse(text).error));
  } catch {
    latest.delete(target);
    target.replaceChildren();
  }
}

// A preview may ask questions of its own, and whoever is answering one keeps their place.
function show(target, html) {
  const { name } = target.contains(document.activeElement) ? document.activeElement : {};
  target.innerHTML = html;
  if (name === undefined) return;
  const controls = [...target.querySelectorAll("select, button, input:not([type=hidden])")];
  (controls.find((control) => control.name === name) ?? controls[0])?.focus({ preventScroll: true });
}

export function previewAll(root = document) {
  root.querySelectorAll("[data-preview]").forEach(preview);
}

document.addEventListener("input", (event) => event.target.form && previewAll(event.target.form));

// A command refreshes the page twice running: with its result, and with its form reset.
let due;

document.addEventListener("refreshed", () => {
  clearTimeout(due);
  due = setTimeout(previewAll);
});
previewAll();
