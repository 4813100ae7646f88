(() => {
  const data = JSON.parse(document.getElementById("what-if-data").textContent);
  const form = document.getElementById("what-if");
  const fields = form.elements;
  const outcomes = ["tp", "fp", "fn", "tn"];
  const nothing = "–";
  const styled = (options) => new Intl.NumberFormat(data.language, options).format;
  const percent = styled({ style: "percent", minimumFractionDigits: 1 });
  const number = styled({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
  const stops = data.stops.map(([label, counts, priced, pricedForChoice]) => (
    { label, counts, priced, pricedForChoice: pricedForChoice ?? priced }
  ));

  // Counts and money get the digits that the report gives them.
  function decimalsFor(value, significant) {
    const magnitude = Math.floor(Math.log10(Math.abs(value)));
    return Math.min(8, Math.max(0, significant - 1 - magnitude));
  }

  function fixed(value, decimals, options) {
    const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
    return styled({ ...digits, ...options })(value).replace("-", "−");
  }

  function count(value) {
    return fixed(value, Number.isInteger(value) ? 0 : decimalsFor(value, 3));
  }

  function money(value, signDisplay = "auto") {
    const isWhole = Math.abs(value) >= 100 || Number.isInteger(value);
    const currency = data.currency ? { style: "currency", currency: data.currency } : {};
    return fixed(value, isWhole ? 0 : Math.max(2, decimalsFor(value, 2)), { signDisplay, ...currency });
  }

  function typedPrices() {
    return outcomes.map((name) => fields[`${name}_price`]?.valueAsNumber ?? data.prices[name].value ?? 0);
  }

  function total(amounts, prices) {
    const sum = amounts.reduce((sum, amount, index) => sum + amount * prices[index], 0);
    return Number(sum.toPrecision(12));
  }

  // Of equally cheap thresholds the strictest, as in the audit.
  function cheapestThreshold(prices) {
    const costs = stops.map((stop) => total(stop.pricedForChoice, prices));
    if (!data.today_is_threshold) costs[data.today] = Infinity;
    if (data.by_loss !== null) costs[data.by_loss] = Infinity;
    return costs.lastIndexOf(Math.min(...costs));
  }

  // That threshold can lose to another kind of rule, or on these cases if it was chosen on others.
  function cheapest(prices) {
    const named = [cheapestThreshold(prices), data.advice ?? data.today, data.today];
    const costs = named.map((position) => total(stops[position].priced, prices));
    return named[costs.indexOf(Math.min(...costs))];
  }

  function show(name, value, format, otherwise = data.words.undefined) {
    fields[name].dataset.value = value;
    fields[name].value = Number.isFinite(value) ? format(value) : otherwise;
  }

  function showCosts(stop) {
    const prices = typedPrices();
    const cost = total(stop.priced, prices);
    const difference = cost - total(stops[data.today].priced, prices);
    show("cost", cost, money, data.words.needs_number);
    show("difference", difference, (value) => (value ? money(value, "always") : data.words.no_change), nothing);
    if (fields.cheapest) showCheapest(prices, Number.isFinite(cost));
  }

  function showCheapest(prices, isComplete) {
    const threshold = cheapestThreshold(prices);
    fields.to_cheapest.disabled = !isComplete;
    fields.cheapest.value = isComplete ? stops[threshold].label : nothing;
    const notes = [...form.querySelectorAll("[data-cheaper]")];
    const best = isComplete ? cheapest(prices) : threshold;
    const reason = notes.find((note) => best !== threshold && Number(note.dataset.cheaper) === best);
    notes.forEach((note) => (note.hidden = note !== reason));
  }

  function moveTo(position) {
    fields.point.value = position;
    update();
  }

  function update() {
    const stop = stops[fields.point.value];
    const [tp, fp, fn, tn] = stop.counts;
    fields.threshold.value = stop.label;
    fields.point.setAttribute("aria-valuetext", fields.threshold.value);
    outcomes.forEach((name, index) => show(name, stop.counts[index], count));
    const metrics = {
      recall: [tp / (tp + fn), percent],
      precision: [tp / (tp + fp), percent],
      fpr: [fp / (fp + tn), percent],
      flag_rate: [(tp + fp) / (tp + fp + fn + tn), percent],
      approval_rate: [(fn + tn) / (tp + fp + fn + tn), percent],
      bad_rate: [fn / (fn + tn), percent],
      f1: [(2 * tp) / (2 * tp + fp + fn), number],
      mcc: [(tp * tn - fp * fn) / Math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)), number],
    };
    data.metrics.forEach((name) => show(name, ...metrics[name]));
    if (data.prices) showCosts(stop);
  }

  form.addEventListener("input", update);
  form.addEventListener("reset", () => setTimeout(update));
  form.addEventListener("submit", (event) => event.preventDefault());
  fields.to_advice?.addEventListener("click", () => moveTo(data.advice));
  fields.to_cheapest?.addEventListener("click", () => moveTo(cheapest(typedPrices())));
  // After Back the browser refills the fields, and fires no input event.
  window.addEventListener("pageshow", () => setTimeout(update));
  form.hidden = false;
  update();
})();
