(() => {
  const data = JSON.parse(document.getElementById("what-if-data").textContent);
  const form = document.getElementById("what-if");
  const fields = form.elements;
  const outcomes = ["tp", "fp", "fn", "tn"];
  const styled = (options) => new Intl.NumberFormat(data.language, options).format;
  const count = styled({ maximumFractionDigits: 1 });
  const percent = styled({ style: "percent", minimumFractionDigits: 1 });
  const number = styled({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
  const money = data.currency
    ? styled({ style: "currency", currency: data.currency, maximumFractionDigits: 0 })
    : count;

  function show(name, value, format) {
    fields[name].dataset.value = value;
    fields[name].value = Number.isFinite(value) ? format(value) : data.undefined;
  }

  function update() {
    const [threshold, counts, costs] = data.points[fields.point.value];
    const [tp, fp, fn, tn] = counts;
    fields.threshold.value = threshold ?? data.never;
    fields.point.setAttribute("aria-valuetext", fields.threshold.value);
    outcomes.forEach((name, index) => show(name, counts[index], count));
    const metrics = {
      recall: [tp / (tp + fn), percent],
      precision: [tp / (tp + fp), percent],
      fpr: [fp / (fp + tn), percent],
      flag_rate: [(tp + fp) / (tp + fp + fn + tn), percent],
      f1: [(2 * tp) / (2 * tp + fp + fn), number],
      mcc: [(tp * tn - fp * fn) / Math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)), number],
    };
    data.metrics.forEach((name) => show(name, ...metrics[name]));
    if (!data.prices) return;
    const amounts = outcomes.map((name, index) => {
      const price = fields[`${name}_price`]?.valueAsNumber ?? data.prices[name].value;
      return price * (data.prices[name].scaled ? costs : counts)[index];
    });
    show("cost", amounts.reduce((sum, amount) => sum + amount), money);
  }

  form.addEventListener("input", update);
  form.addEventListener("reset", () => setTimeout(update));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.hidden = false;
  update();
})();
