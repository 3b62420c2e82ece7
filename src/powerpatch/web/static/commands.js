// Sends `form[data-command]` without leaving the page, and never twice.

import { goTo, refresh } from "./live.js";
import { clearToasts, toast } from "./toasts.js";

const unanswered = new WeakMap();

export function fieldsOf(form, submitter) {
  const data = new FormData(form, submitter);
  return form.getAttribute("enctype") === "multipart/form-data" ? data : new URLSearchParams(data);
}

async function send(form, submitter) {
  const body = fieldsOf(form, submitter);
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  // A retry after a lost reply keeps its id, so that the server applies it once.
  const attempt = `${url}?${new URLSearchParams(body)}`;
  const earlier = unanswered.get(form);
  const id = earlier?.attempt === attempt ? earlier.id : newId();
  unanswered.set(form, { attempt, id });
  body.set("_request", id);
  let response, reply;
  try {
    response = await fetch(url, { method: "POST", body });
    reply = await response.json();
  } catch {
    return toast("The table did not answer. Check that it is running, then try again.", { refusal: true });
  }
  unanswered.delete(form);
  if (!response.ok) {
    toast(reply.error, { refusal: true });
    return refresh();
  }
  clearToasts();
  form.dispatchEvent(new CustomEvent("done", { bubbles: true, detail: reply }));
  if (reply.then) return goTo(reply.then);
  form.closest("dialog")?.close();
  await refresh();
  HTMLFormElement.prototype.reset.call(form);
  if (body.get("_say") && reply.text) toast(reply.text);
  document.dispatchEvent(new Event("refreshed"));
  if (reply.questions?.length) document.querySelector(".prompt [data-focus]")?.focus();
}

function newId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.hasAttribute("data-command")) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = document.documentElement.ariaBusy = "true";
  try {
    await send(form, event.submitter);
  } finally {
    form.ariaBusy = document.documentElement.ariaBusy = null;
  }
});

// The reply can beat the second half of a double click, which would then land on a fresh form.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.form?.hasAttribute("data-command")) event.preventDefault();
});
