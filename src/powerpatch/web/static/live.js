// Keeps the page as the server would render it now.

import { morph } from "./morph.js";

const offline = document.getElementById("offline");
let fetching = null;
let queued = null;

/** Resolves once the page shows everything saved before the call. */
export function refresh() {
  if (!document.body.dataset.live) return Promise.resolve();
  if (!fetching) return (fetching = fetchPage().finally(() => (fetching = null)));
  return (queued ??= fetching.then(() => ((queued = null), refresh())));
}

async function fetchPage() {
  let response, html;
  try {
    response = await fetch(location.href, { headers: { Accept: "text/html" } });
    html = await response.text();
  } catch {
    offline.hidden = false;
    return;
  }
  offline.hidden = true;
  if (response.redirected) return location.assign(response.url);
  const fresh = new DOMParser().parseFromString(html, "text/html");
  if (!response.ok && ![401, 403].includes(response.status)) return;
  morph(document.getElementById("page"), fresh.getElementById("page"));
  document.title = fresh.title;
  document.dispatchEvent(new Event("refreshed"));
}

let stream = null;

function listen() {
  stream?.close();
  // A browser allows one site only six connections, so a hidden tab gives its own up.
  if (document.hidden) return;
  const opened = (stream = new EventSource(document.body.dataset.live));
  opened.onmessage = refresh;
  opened.onerror = () => {
    offline.hidden = false;
    if (opened.readyState !== EventSource.CLOSED) return;
    refresh();
    setTimeout(() => stream === opened && listen(), 3000);
  };
}

if (document.body.dataset.live) {
  listen();
  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  addEventListener("pageshow", (event) => event.persisted && listen());
  addEventListener("pagehide", () => stream?.close());
}
