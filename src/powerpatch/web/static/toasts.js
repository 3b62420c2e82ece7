// Short messages. One inside an open dialog is shown there, since the dialog covers the page.

export function toast(text, { refusal = false } = {}) {
  clearToasts();
  const note = document.createElement("p");
  note.className = refusal ? "toast refusal" : "toast";
  note.role = refusal ? "alert" : "status";
  note.textContent = text;
  note.onclick = () => note.remove();
  (document.querySelector("dialog[open]") ?? document.getElementById("toasts")).append(note);
  setTimeout(() => note.remove(), refusal ? 15000 : 4000);
}

export function clearToasts() {
  for (const note of document.querySelectorAll(".toast")) note.remove();
}
