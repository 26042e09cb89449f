// Keeps a page current. It asks changes.py whether anything has changed, and if so changes only the
// nodes that differ, so that focus, selection and scrolling survive.
"use strict";

const PAUSE = 2000;
const HIDDEN_PAUSE = 10000; // A tab that is out of sight still has a title to keep true.
const PATIENCE = 30000;
let stamp = '"none"';
let pageTitle = document.title;
let nextAsking = setTimeout(follow, PAUSE);

function copyAttributes(node, fresh) {
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
}

function patchChildren(parent, fresh) {
  const kind = (node) => `${node.nodeName}#${node.id ?? ""}`;
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (!spare.has(kind(node))) spare.set(kind(node), []);
    spare.get(kind(node)).push(node);
  }
  const pairs = [...fresh.childNodes].map((node) => [spare.get(kind(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) node.remove();

  let next = parent.firstChild;
  for (const [kept, node] of pairs) {
    if (kept && kept === next) next = next.nextSibling;
    else parent.insertBefore(kept ?? node, next);
    if (kept) patch(kept, node);
  }
}

function patch(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = fresh.nodeValue;
  } else if (node.dataset.digest !== fresh.dataset.digest) {
    // What a person is about to approve is never swapped under their hand.
    node.querySelector(".outdated").hidden = false;
  } else if (!("refused" in node.dataset)) {
    // A refusal is in no later version of the page, and stays until its form is sent again.
    copyAttributes(node, fresh);
    patchChildren(node, fresh);
  }
}

function showPage(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const focused = document.activeElement;
  const place = focused.getBoundingClientRect().top;
  pageTitle = fresh.title;
  for (const region of document.querySelectorAll("[data-live]")) {
    patch(region, fresh.getElementById(region.id) ?? region);
  }
  // A node loses focus when it moves, as a council does from one group to another.
  if (document.activeElement !== focused) {
    (document.getElementById(focused.id) ?? focused).focus({ preventScroll: true });
  }
  // Browsers hold the top of the window still. Someone typing wants their field held instead.
  if (focused.matches("input, textarea") && place >= 0 && place < innerHeight) {
    scrollBy(0, focused.getBoundingClientRect().top - place);
  }
}

// Returns the id of the notice that says why the page is not current, if it is not.
async function refresh() {
  const { source } = document.body.dataset; // A page without one only asks if the server is there.
  let response, html;
  try {
    response = await fetch(source || location.pathname, {
      headers: { "If-None-Match": source ? stamp : "*" },
      signal: AbortSignal.timeout(PATIENCE),
    });
    html = await response.text();
  } catch {
    return "server-stopped";
  }
  if (response.status === 304) return null;
  if (response.status === 403) return "server-stopped"; // Another has its port, and a new token.
  if (!response.ok) return "page-failed";
  stamp = response.headers.get("ETag") ?? stamp;
  showPage(html);
  return null;
}

async function follow() {
  nextAsking = null;
  try {
    const trouble = await refresh();
    for (const notice of document.querySelectorAll("#offline > p")) {
      notice.hidden = notice.id !== trouble;
    }
    document.title = trouble ? `Stopped · ${pageTitle}` : pageTitle;
  } finally {
    nextAsking = setTimeout(follow, document.hidden ? HIDDEN_PAUSE : PAUSE);
  }
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden || !nextAsking) return;
  clearTimeout(nextAsking);
  follow();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  const target = link && document.getElementById(link.hash.slice(1));
  target?.closest("details")?.setAttribute("open", ""); // Older browsers leave it shut.
});

// A second click on a slow page would convene, and pay for, a second council.
document.addEventListener("submit", (event) => {
  if (event.target.ariaBusy) event.preventDefault();
  event.target.ariaBusy = "true";
});
addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});
