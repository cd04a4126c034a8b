const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
const confirmation = /** @type {HTMLButtonElement} */ (document.querySelector("#confirm"));

document.querySelector("#delete")?.addEventListener("click", () => dialog.showModal());
confirmation.addEventListener("click", async () => {
  const response = await fetch(`/api/customers/${confirmation.value}`, { method: "DELETE" });
  if (response.ok) location.assign("/customers");
});
