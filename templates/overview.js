// A report is written before the overview, so each link tells it the way back, and which folders
// of its model lie beside it. links.js reads that.
const own = location.pathname.split("/");
const stepsOf = (link) => link.pathname.split("/");
const parentOf = (steps) => steps.slice(0, -2).join("/");
const rowOf = new Map();
for (const row of document.querySelectorAll(".grid tbody tr")) {
  const links = [...row.querySelectorAll("a")];
  const paths = links.map(stepsOf);
  for (const link of links) rowOf.set(link.pathname, paths);
}
for (const link of document.querySelectorAll("a[href$='.html']")) {
  const steps = stepsOf(link);
  const shared = steps.findIndex((step, index) => step !== own[index]);
  const siblings = rowOf.get(link.pathname).filter((other) => parentOf(other) === parentOf(steps));
  const told = new URLSearchParams({
    overview: "../".repeat(steps.length - 1 - shared) + own.slice(shared).join("/"),
    beside: [...new Set(siblings.map((other) => other.at(-2)))].join("/"),
  });
  link.setAttribute("href", `${link.getAttribute("href")}?${told}`);
}
