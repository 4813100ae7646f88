"""Make the label file of the example `alerts` again, by hiding most of credit.csv.gz's outcomes."""

from pathlib import Path

import pandas as pd

DATA = Path(__file__).parent / "data"

if __name__ == "__main__":
    accounts = pd.read_csv(DATA / "credit.csv.gz").rename(columns={"outcome": "checked"})
    is_alert = accounts["pd"] >= 0.5
    checked = pd.concat([accounts[is_alert], accounts[~is_alert].sample(400, random_state=0)])
    checked.sort_values("id")[["id", "checked"]].to_csv(DATA / "alerts-checked.csv", index=False)
