// The address holds the place and the filters, as in #run/flights/ours/2/1?verdict=failed.

/** @type {Filters} */
const filters = { verdict: "", rule: "", tag: "", cause: "", q: "" };

/** @param {Partial<Filters>} chosen */
function queryOf(chosen) {
  const text = String(new URLSearchParams(Object.entries(chosen).filter(([, value]) => value)));
  return text && `?${text}`;
}

/** The address without its filters. */
function currentPlace() {
  return location.hash.split("?")[0] || "#";
}

/** Puts a place and the filters into the address, with no new step in the history. @param {string} place */
function setAddress(place) {
  history.replaceState({ visited: true }, "", place + queryOf(filters));
}

/** Takes the filters from the address, and reports whether they changed. A link that names none keeps those that there are. */
function readFilters() {
  const before = queryOf(filters);
  if (location.hash.includes("?") || history.state?.visited) {
    const given = new URLSearchParams(location.hash.slice(currentPlace().length + 1));
    Object.assign(filters, Object.fromEntries(Object.keys(filters).map((key) => [key, given.get(key) ?? ""])));
  }
  setAddress(currentPlace());
  return queryOf(filters) !== before;
}

/** The run that the address names, with the number of its finding. It is undefined if the address is of another kind. */
function addressedRun() {
  if (!currentPlace().startsWith("#run/")) return undefined;
  const [, href, page, number] = /^(#run\/[^/]+\/[^/]+\/\d+)(?:\/page\/(\d+))?(?:\/(\d+))?$/.exec(currentPlace()) ?? [];
  const whole = samplesByHref.get(href);
  return { sample: whole && page ? attemptOf(whole, Number(page)) : whole, number: Number(number) };
}

function copyLinkButton() {
  const status = h("span", { class: "quiet", role: "status" });
  const button = h("button", { class: "button", type: "button" }, "Copy link");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      status.replaceChildren("Copied");
    } catch {
      const field = h("input", { readonly: true, value: location.href, "aria-label": "The link, to copy" });
      status.replaceChildren(field);
      field.select();
    }
  });
  return [status, button];
}
