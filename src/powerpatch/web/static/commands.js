// Sends `form[data-command]` without leaving the page, in the order given, and never twice.

import { changedIn, dropUnchanged, fieldsOf, takeEntry } from "./fields.js";
import { goTo, showResultOf } from "./live.js";
import { clearToasts, toast } from "./toasts.js";

const NO_ANSWER = "The table did not answer. Check that it is running, then try again.";
const unanswered = new WeakMap();
const queue = []; // the first is on its way

/** All that is needed to send the form as it is now, whatever becomes of it meanwhile. */
function entryOf(form, submitter) {
  const body = fieldsOf(form, submitter);
  if (form.hasAttribute("data-edits")) dropUnchanged(form, body);
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  // A retry after a lost reply keeps its id, so that the server applies it once.
  const attempt = `${url}?${new URLSearchParams(body)}`;
  const earlier = unanswered.get(form);
  unanswered.delete(form);
  body.set("_request", earlier?.attempt === attempt ? earlier.body.get("_request") : newId());
  const entry = { form, url, body, attempt, campaign: document.body.dataset.campaign };
  if (!form.hasAttribute("data-quick")) return entry;
  const changed = changedIn(form);
  const typed = [...new FormData(form)].filter(([name]) => changed.has(name)).map(([, text]) => text);
  return { ...entry, typed: typed.join(", "), putBack: takeEntry(form) };
}

async function send(entry) {
  const { form, url, body, campaign } = entry;
  let response, reply;
  try {
    response = await fetch(url, { method: "POST", body, headers: campaign && { "X-Campaign": campaign } });
    reply = await response.json();
  } catch {
    if (refuse(entry, NO_ANSWER)) unanswered.set(form, entry);
    return;
  }
  if (!response.ok) {
    refuse(entry, reply.error);
    return showResultOf(response);
  }
  clearToasts();
  for (const next of behind(entry)) {
    if (next.body.has("_revision")) next.body.set("_revision", reply.revision); // it expects this change
  }
  form.dispatchEvent(new CustomEvent("done", { bubbles: true, detail: reply }));
  if (reply.then) return goTo(reply.then);
  form.closest("dialog")?.close();
  await showResultOf(response);
  if (!entry.putBack && !entry.overtyped && !reply.proposed) HTMLFormElement.prototype.reset.call(form);
  if (body.get("_say") && reply.text) toast(reply.text);
  if (reply.warning) toast(reply.warning, { refusal: true });
  document.dispatchEvent(new Event("refreshed"));
  if (reply.questions?.length) document.querySelector(".prompt [data-focus]")?.focus();
}

/** Whether the entry is back in its form. If another has taken its place, the message quotes it. */
function refuse(entry, why) {
  const displaced = entry.typed && (entry.overtyped || behind(entry).length > 0);
  if (displaced) toast(`Not done: “${entry.typed}”. ${why}`, { refusal: true, lasting: true });
  else {
    if (!entry.overtyped) entry.putBack?.();
    toast(why, { refusal: true, lasting: queue.length > 1 });
  }
  return !displaced;
}

function behind(entry) {
  return queue.filter((other) => other !== entry && other.form === entry.form);
}

function newId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

async function sendAll() {
  document.documentElement.setAttribute("aria-busy", "true");
  while (queue.length) {
    const [entry] = queue;
    await send(entry).catch((error) => toast(error.message, { refusal: true }));
    if (!behind(entry).length) entry.form.removeAttribute("aria-busy");
    queue.shift();
  }
  document.documentElement.removeAttribute("aria-busy");
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.hasAttribute("data-command")) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy") && !form.hasAttribute("data-quick")) return;
  form.setAttribute("aria-busy", "true");
  if (queue.push(entryOf(form, event.submitter)) === 1) sendAll();
});

document.addEventListener("input", (event) => {
  for (const entry of queue) entry.overtyped ||= entry.form === event.target.form;
});

addEventListener("beforeunload", (event) => {
  if (queue.length < 2) return;
  event.preventDefault();
  event.returnValue = true; // what asks, before Chrome 119
});

// The reply can beat the second half of a double click, which would then land on a fresh form.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.form?.hasAttribute("data-command")) event.preventDefault();
});
