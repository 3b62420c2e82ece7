// Nobody scrolls a TV, so it keeps whoever is acting in view.

function follow() {
  const roster = document.getElementById("roster");
  const acting = roster?.querySelector("[aria-current]");
  if (acting) roster.scrollTop = acting.offsetTop - roster.clientHeight / 3;
}

document.addEventListener("refreshed", follow);
follow();
