// What any page may ask for with an attribute.
import { localTime } from "./dom.js";

const LEAST_REFRESH_SECONDS = 5;

function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[data-style]")) time.textContent = localTime(time.dateTime, time.dataset.style);
}

// Keeps a part of the page fresh, for as long as the server's copy of it asks for that.
async function refresh(part, seconds = Number(part.dataset.every)) {
  await new Promise((wake) => setTimeout(wake, 1000 * seconds));
  try {
    if (!document.hidden && !part.contains(document.activeElement)) {
      const html = await (await fetch(part.dataset.refresh)).text();
      const fresh = new DOMParser().parseFromString(html, "text/html").getElementById(part.id);
      if (!fresh) return;
      showLocalTimes(fresh);
      if (fresh.innerHTML !== part.innerHTML) part.replaceChildren(...fresh.childNodes);
      if (!fresh.dataset.refresh && Number(part.dataset.every)) return;
    }
  } catch {
    // The site is restarting: try again.
  }
  refresh(part, Number(part.dataset.every) || LEAST_REFRESH_SECONDS);
}

showLocalTimes(document);
for (const button of document.querySelectorAll("[data-fullscreen]")) button.hidden = !document.fullscreenEnabled;
for (const part of document.querySelectorAll("[data-refresh]")) refresh(part);

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  const most = target.dataset.maxMegabytes;
  if (most) target.setCustomValidity(target.files[0]?.size > most * 2 ** 20 ? `A bot may have ${most} MB.` : "");
});

document.addEventListener("click", async ({ target }) => {
  if (target.matches("[data-fullscreen]")) {
    document.documentElement.requestFullscreen();
    navigator.wakeLock?.request().catch(() => {}); // nobody touches a projector's keyboard for hours
  }
  if (!target.matches("[data-copy]")) return;
  // The clipboard API is missing on plain HTTP, which is how a club's own network is served.
  getSelection().selectAllChildren(target.previousElementSibling);
  if (document.execCommand("copy")) target.textContent = "Copied";
});
