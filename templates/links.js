// The page may have been mailed or moved, and it makes no request. Only its address tells what is near.
(() => {
  const bar = document.getElementById("links");
  const told = new URLSearchParams(location.search);
  // Browsers differ in what they escape, and a folder's name need not be UTF-8.
  const steps = (path) => path.split("/").map(unescape);
  const here = steps(location.pathname).slice(0, -1);
  const ownFolder = here.pop();
  const vouchedFor = steps(told.get("beside") ?? "");

  // A page that was saved from the browser has them as they were then.
  for (const part of [bar, ...bar.querySelectorAll("a, details")]) part.hidden = true;

  function show(link, address) {
    link.href = address;
    link.hidden = link.parentElement.hidden = bar.hidden = false;
  }

  // With "./", it stays on this site whatever the address says.
  if (told.has("overview")) show(bar.querySelector(".overview"), `./${told.get("overview")}`);
  for (const link of bar.querySelectorAll("[data-report]")) {
    const above = steps(link.dataset.report).slice(0, -1);
    const folder = above.pop();
    const isInPlace = above.length > 0 && here.slice(-above.length).join("/") === above.join("/");
    if (folder !== ownFolder && (isInPlace || vouchedFor.includes(folder))) {
      show(link, `../${link.dataset.report.split("/").slice(-2).join("/")}${location.search}`);
    }
  }
})();
