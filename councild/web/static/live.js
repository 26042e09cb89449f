// Keeps a page current by fetching it again and changing only the nodes that differ, so that
// focus, selection and scrolling survive. Text fields lie outside the live regions.
"use strict";

const PAUSE = 1500;
let latest = "";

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
  } else {
    copyAttributes(node, fresh);
    patchChildren(node, fresh);
  }
}

async function refresh() {
  const response = await fetch(document.body.dataset.source);
  if (!response.ok) throw new Error(response.statusText);
  const html = await response.text();
  if (html === latest) return;
  latest = html;

  const fresh = new DOMParser().parseFromString(html, "text/html");
  const focused = document.activeElement;
  const place = focused.getBoundingClientRect().top;
  document.title = fresh.title;
  for (const region of document.querySelectorAll("[data-live]")) {
    patch(region, fresh.getElementById(region.id));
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

async function follow() {
  if (!document.hidden) {
    const failed = await refresh().then(() => false, () => true);
    document.getElementById("offline").hidden = !failed;
  }
  setTimeout(follow, PAUSE);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  const target = link && document.getElementById(link.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
});

// A second click on a slow page would convene, and pay for, a second council.
document.addEventListener("submit", (event) => {
  if (event.target.ariaBusy) event.preventDefault();
  event.target.ariaBusy = "true";
});
addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});

if (document.body.dataset.source) setTimeout(follow, PAUSE);
