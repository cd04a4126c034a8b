/**
 * What a page chose to show of each list.
 * @param {Sample} sample
 */
function coverageSection({ run }) {
  const lists = (run.fidelity?.coverage ?? []).filter(({ records }) => records > 0).toSorted((a, b) => Math.sign(b.shown_records) - Math.sign(a.shown_records));
  return lists.length > 0 && section("coverage", "Coverage",
    paged("card coverage", lists, 6, ({ path, records, shown_records: shown, fields, shown_fields: names }) => h("div", {},
      path ? h("code", {}, path) : h("span", {}, "Outside the lists"),
      h("span", {}, path && `${shown} of ${count(records, "record")}, `, `${names?.length ?? 0} of ${count(fields, "field")}`),
      !!names?.length && h("p", { class: "quiet" }, names.map((name) => name.slice(path.length).replace(/^\./, "") || name).join(", ")))));
}

/**
 * What can be said of a value that has no finding. Coverage counts the records that are shown and does
 * not name them, so a value counts as found only if they all are.
 * @param {Coverage[]} lists @param {string} path
 */
function coverageOf(lists, path) {
  const pattern = path.replace(/\[\d+\]/g, "[]");
  const list = lists.find(({ shown_fields: names }) => names?.includes(pattern));
  if (!list) return "left out";
  return list.shown_records < list.records ? "no finding" : "found";
}
