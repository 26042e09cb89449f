// Sends each form that has a field named `draft` to the server as it is typed, where drafts.py
// keeps it. If the server has stopped, the text is carried to the address of the next one.
"use strict";
{
  const root = `/${location.pathname.split("/")[1]}/`;
  const own = document.querySelector("form[data-page]")?.dataset.page; // It names the seat.
  const page = own || document.body.dataset.source || location.pathname + location.search;
  const stranded = document.getElementById("stranded");
  const CARRIED = "#carried=";
  const unsent = new Set();
  let sending = Promise.resolve();
  let cleared = null;

  const isKept = (form) => Boolean(form?.elements.namedItem("draft"));
  const encoded = (form) => String(new URLSearchParams(new FormData(form)));
  const send = (body, keepalive = false) =>
    fetch(`${root}drafts`, { method: "POST", body: new URLSearchParams(body), keepalive }).then(
      (response) => response.ok,
      () => false,
    );

  // One request is on its way at a time, so that an older text never lands after a newer one.
  function keep(form) {
    unsent.add(form);
    sending = sending.then(async () => {
      if (!unsent.has(form)) return;
      const body = encoded(form);
      stranded.hidden = await send(body);
      if (stranded.hidden && body === encoded(form)) unsent.delete(form);
    });
    return sending;
  }

  document.addEventListener("input", ({ target }) => isKept(target.form) && keep(target.form));

  // To submit to a server that has stopped would put the browser's error in the place of the text.
  document.addEventListener(
    "submit",
    async (event) => {
      const form = event.target;
      if (!isKept(form) || form === cleared || form.ariaBusy) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      form.ariaBusy = "true";
      await keep(form);
      form.ariaBusy = null;
      if (!stranded.hidden) return stranded.elements.address.focus();
      cleared = form;
      form.requestSubmit(event.submitter);
      cleared = null;
    },
    true,
  );

  addEventListener("beforeunload", (event) => {
    if (unsent.size && !stranded.hidden) event.preventDefault();
    else for (const form of unsent) send(encoded(form), true);
  });

  // A fragment is sent to no server, and only a page that was let in with the token reads it.
  stranded.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    const carried = { page: page.slice(root.length), bodies: [...unsent].map(encoded) };
    unsent.clear();
    const address = stranded.elements.address.value.trim();
    location.assign(address + CARRIED + encodeURIComponent(JSON.stringify(carried)));
  });

  if (location.hash.startsWith(CARRIED)) {
    const carried = JSON.parse(decodeURIComponent(location.hash.slice(CARRIED.length)));
    Promise.all(carried.bodies.map((body) => send(body))).then(() =>
      location.replace(root + carried.page),
    );
  } else {
    // After a refusal, a reload would send the old text again, over whatever was typed since.
    const isMoved = own || document.querySelector("[role=alert]");
    history.replaceState(null, "", isMoved ? page : location.href);
  }
}
