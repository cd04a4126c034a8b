const list = /** @type {HTMLElement} */ (document.querySelector("ul"));
const end = /** @type {HTMLElement} */ (document.querySelector("#end"));

// More rows are fetched whenever the end of the list comes into view.
const observer = new IntersectionObserver(async (entries) => {
  if (!entries.some((entry) => entry.isIntersecting)) return;
  observer.disconnect();
  const response = await fetch(`/api/customers?offset=${list.children.length}`);
  /** @type {{id: number, name: string}[]} */
  const customers = await response.json();
  for (const { id, name } of customers) {
    const link = Object.assign(document.createElement("a"), { href: `/customers/${id}`, textContent: name });
    list.appendChild(document.createElement("li")).append(link);
  }
  if (customers.length > 0) observer.observe(end);
});
observer.observe(end);
