(() => {
  // What scrolls sideways says so, and only such a table is a stop for the keyboard.
  function markScrolling(part) {
    const hidden = part.scrollWidth - part.clientWidth;
    part.classList.toggle("more-before", part.scrollLeft > 1);
    part.classList.toggle("more-after", hidden - part.scrollLeft > 1);
    if (hidden > 1 && part.matches(".frame")) part.tabIndex = 0;
    else part.removeAttribute("tabindex");
  }

  for (const part of document.querySelectorAll(".frame, nav ol")) {
    // A frame later: the sign changes the size that is being observed.
    const resized = new ResizeObserver(() => requestAnimationFrame(() => markScrolling(part)));
    [part, ...part.children].forEach((one) => resized.observe(one));
    part.addEventListener("scroll", () => markScrolling(part));
  }

  const bar = document.querySelector("nav:has(ol)");
  const measureBar = () => document.body.style.setProperty("--bar", `${bar.offsetHeight}px`);
  if (bar) new ResizeObserver(measureBar).observe(bar);

  // A line may otherwise end between a sign and a currency, or anywhere in a narrow cell.
  const signed = /([−+](?:[A-Z]{0,3}\p{Sc}|[A-Z]{3}\s?)?\d(?:[\d.,]*\d)?%?)/u;
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  const unbroken = (textContent) => Object.assign(document.createElement("span"), { textContent, className: "nowrap" });
  for (const text of texts) {
    if (!signed.test(text.data) || text.parentElement.closest("td.n, svg, script, style, output")) continue;
    text.replaceWith(...text.data.split(signed).map((piece, index) => (index % 2 ? unbroken(piece) : piece)));
  }
})();
