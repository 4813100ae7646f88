(() => {
  const words = document.currentScript.dataset;
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  const [group, point] = (12345.6).toLocaleString(document.documentElement.lang).match(/\D/g);
  // A hyphen after a letter or a digit is no minus sign.
  const numeral = new RegExp(`(?:(?:−|(?<![\\p{L}\\d%])-)\\p{Sc}?)?\\d+(?:[${group}]\\d{3})*(?:[${point}]\\d+)?`, "gu");

  function cellAt(row, column) {
    let end = 0;
    for (const cell of row.cells) {
      end += cell.colSpan;
      if (column < end) return cell;
    }
  }

  function numbersIn(text) {
    return (text.match(numeral) ?? []).map((one) => Number(one.replaceAll(group, "").replace(point, ".").replace("−", "-").replace(/[^\d.-]/g, "")));
  }

  // “Under 30” has fewer numbers than “30 to 50”, and so comes first.
  function byNumbers(a, b) {
    const differs = a.findIndex((number, index) => index < b.length && number !== b[index]);
    return differs < 0 ? a.length - b.length : a[differs] - b[differs];
  }

  // Names that are mostly numbers or ranges sort as such. Rows with no number come last either way.
  function sorted(rows, column, sign) {
    const cells = rows.map((row) => cellAt(row, column));
    const texts = cells.map((cell) => cell?.textContent ?? "");
    const hasValues = cells.some((cell) => cell?.dataset.value);
    const isNumeric = !hasValues && 2 * texts.filter((text) => /^\P{L}*\d/u.test(text)).length > texts.length;
    const keyed = rows.map((row, index) => {
      const [value, text] = [cells[index]?.dataset.value, texts[index]];
      return { row, text, numbers: value ? [Number(value)] : isNumeric ? numbersIn(text) : [] };
    });
    const byText = (a, b) => sign * collator.compare(a.text, b.text);
    const numbered = keyed.filter((key) => key.numbers.length);
    numbered.sort((a, b) => sign * byNumbers(a.numbers, b.numbers) || (isNumeric ? byText(a, b) : 0));
    return [...numbered, ...keyed.filter((key) => !key.numbers.length).sort(byText)].map((key) => key.row);
  }

  // A third press brings back the report's own order.
  function addSorting(table, rows) {
    const heads = [...table.tHead.rows[0].cells];
    heads.forEach((head, column) => {
      if (!head.textContent) return;
      const button = document.createElement("button");
      button.append(...head.childNodes);
      head.append(button);
      button.addEventListener("click", () => {
        const order = { ascending: "descending", descending: "none" }[head.ariaSort] ?? "ascending";
        heads.forEach((other) => other.removeAttribute("aria-sort"));
        head.ariaSort = order;
        const sign = order === "ascending" ? 1 : -1;
        table.tBodies[0].append(...(order === "none" ? rows : sorted(rows, column, sign)));
      });
    });
    table.classList.add("sorts");
  }

  // A number matches whole, in the words before the figures. Failing both, a name may begin with it.
  function matching(rows, wanted) {
    const literal = wanted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const start = /^\d/.test(wanted) ? "(?<!\\d[.,]?)" : "";
    const end = /\d$/.test(wanted) ? "(?![.,]?\\d)" : "";
    const worded = ":scope > :not(.n, .range)";
    for (const [cells, pattern] of [[worded, literal + end], [":scope > *", literal + end], ["th", literal]]) {
      const sought = new RegExp(start + pattern, "i");
      const found = rows.filter((row) => [...row.querySelectorAll(cells)].some((cell) => sought.test(cell.textContent)));
      if (found.length) return found;
    }
    return [];
  }

  function addFilter(table, rows) {
    const filter = document.createElement("div");
    filter.className = "filter";
    filter.innerHTML = '<label> <input type="search" autocomplete="off"></label> <span role="status"></span>';
    filter.querySelector("label").prepend(words.filter);
    const status = filter.querySelector("[role=status]");
    filter.addEventListener("input", (event) => {
      const found = matching(rows, event.target.value.trim());
      rows.forEach((row) => row.classList.toggle("filtered-out", !found.includes(row)));
      status.textContent = found.length ? "" : words.noRows;
    });
    table.parentElement.before(filter);
  }

  for (const table of document.querySelectorAll("table.sortable")) {
    const rows = [...table.tBodies[0].rows];
    addSorting(table, rows);
    addFilter(table, rows);
  }
})();
