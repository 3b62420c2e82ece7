// Keeps the page as the server would render it now.

import { changedIn } from "./fields.js";
import { fetchText, listen } from "./listening.js";
import { morph } from "./morph.js";
import { markTerms } from "./terms.js";

const offline = document.getElementById("offline");
const timings = performance.getEntriesByType("navigation")[0]?.serverTiming; // not over plain HTTP on a LAN
let fetchedFor = timings?.find(({ name }) => name === "stamp")?.description; // the stamp that the page shows, or is about to
let fetching = null;
let queued = null;

/** Resolves once the page shows everything saved before the call. */
function refresh() {
  if (!document.body.dataset.live) return Promise.resolve();
  if (!fetching) return (fetching = fetchPage().finally(() => (fetching = null)));
  return (queued ??= fetching.then(() => ((queued = null), refresh())));
}

/** The reply and the socket both tell of a command's change, and the page is fetched for the first. */
export function showResultOf(response) {
  const stamp = response.headers.get("Server-Timing")?.match(/stamp;desc=(\w+)/)?.[1];
  return stamp ? onStamp(stamp) : refresh();
}

let leaving = false;

/** A command's reply and the live update that it causes can both lead away; the first one does. */
export function goTo(url) {
  if (leaving) return;
  leaving = true;
  location.assign(url);
}

addEventListener("pageshow", () => (leaving = false));

function fallBehind() {
  offline.hidden = false;
  fetchedFor = null; // so the next word from the table fetches the page, changed or not
}

async function fetchPage() {
  const overdue = setTimeout(() => (offline.hidden = false), 10_000);
  const { response, text: html } = await fetchText(location.href, "text/html", 30_000);
  clearTimeout(overdue);
  if (!response || response.status === 429 || response.status >= 500) return fallBehind();
  const fresh = new DOMParser().parseFromString(html, "text/html");
  // A dead tunnel, or a hotel's Wi-Fi, answers with a page of its own.
  if (!fresh.getElementById("page")) return fallBehind();
  offline.hidden = true;
  if (!followCampaign(fresh.body.dataset.campaign)) return;
  if (response.redirected) return goTo(response.url);
  if (!response.ok && ![401, 403].includes(response.status)) return;
  markTerms(fresh.body);
  morph(document.getElementById("page"), fresh.getElementById("page"));
  document.title = fresh.title;
  document.dispatchEvent(new Event("refreshed"));
}

/** A page moves on to another campaign with the table, unless it holds work meant for its own. */
function followCampaign(open) {
  if (!open || !document.body.dataset.campaign) return true;
  const holdsWork = () =>
    document.querySelector("dialog[open], [data-redraw]") ||
    [...document.querySelectorAll("form[data-command]:not([aria-busy])")].some((form) => changedIn(form).size);
  const stays = open !== document.body.dataset.campaign && Boolean(holdsWork());
  document.getElementById("other-campaign").hidden = !stays;
  if (!stays) document.body.dataset.campaign = open;
  return !stays;
}

function onStamp(stamp) {
  if (stamp === fetchedFor) return queued ?? fetching;
  fetchedFor = stamp;
  return refresh();
}

if (document.body.dataset.live) listen(document.body.dataset.live, onStamp, fallBehind);
