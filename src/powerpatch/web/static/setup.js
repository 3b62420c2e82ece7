// Narrows a long cast to the names that match, keeping those already chosen in view.

function narrow() {
  const search = document.querySelector("[data-filter]");
  if (!search) return;
  const wanted = search.value.trim().toLocaleLowerCase();
  for (const row of document.querySelectorAll(search.dataset.filter)) {
    const chosen = row.querySelector("[name$='.chosen']").checked;
    row.hidden = !chosen && !row.dataset.name.toLocaleLowerCase().includes(wanted);
  }
}

document.addEventListener("input", (event) => event.target.matches("[data-filter]") && narrow());
document.addEventListener("refreshed", narrow);
