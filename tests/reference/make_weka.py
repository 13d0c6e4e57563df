"""Store Weka's trees for seeded random tables, so that the tests need no Java.

python tests/reference/make_weka.py /usr/share/java/weka.jar      (Weka 3.6.14)
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

RUNS = [
    ("Id3", {"algorithm": "id3"}),
    ("J48", {"algorithm": "c45"}),
    ("J48 -U", {"algorithm": "c45", "confidence": None}),
    ("J48 -C 0.1 -M 3", {"algorithm": "c45", "confidence": 0.1, "min_leaf": 3}),
    ("J48 -C 0.4 -M 1", {"algorithm": "c45", "confidence": 0.4, "min_leaf": 1}),
]


def random_table(seed, for_id3):
    rng = np.random.default_rng(seed)
    n, table, signal = int(rng.integers(12, 110)), {}, 0
    for name in ["c1", "c2", "c3", "c4"][: rng.integers(2, 5)]:
        if for_id3 or rng.random() < 0.5:
            codes = rng.integers(rng.integers(2, 5), size=n)
            table[name], effect = np.array(list("abcd"))[codes], rng.normal(size=4)[codes]
        else:
            table[name] = rng.integers(0, 60, n) / 2
            effect = np.sin(table[name] / rng.uniform(4, 12))
        signal = signal + effect
    frame = pd.DataFrame(table)
    if not for_id3 and seed % 3 == 0:
        frame = frame.mask(rng.random(frame.shape) < 0.12)
    noisy = signal + rng.normal(0, 0.5, n)
    return frame.assign(
        y=pd.qcut(noisy, 2 + seed % 2, labels=list("PQR")[: 2 + seed % 2]).astype(str)
    )


def weka_tree(jar, classifier, frame):
    lines = ["@relation random"]
    for name, column in frame.items():
        values = sorted(set(column)) if name == "y" else column.dropna().unique()
        kind = "numeric" if column.dtype == float else "{" + ",".join(values) + "}"
        lines.append(f"@attribute {name} {kind}")
    lines += ["@data", frame.to_csv(header=False, index=False, na_rep="?", lineterminator="\n")]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.arff")
        path.write_text("\n".join(lines), "utf-8")
        name, *options = classifier.split()
        command = ["java", "-cp", jar, f"weka.classifiers.trees.{name}", *options, "-no-cv"]
        output = subprocess.run([*command, "-t", path], capture_output=True, check=True, text=True)
    return [line for line in output.stdout.splitlines() if re.match(r"[| ]*c\d |: ", line)]


if __name__ == "__main__":
    cases = []
    for seed in range(int(sys.argv[2]) if len(sys.argv) > 2 else 50):
        classifier, options = RUNS[seed % len(RUNS)]
        frame = random_table(seed, classifier == "Id3")
        table = frame.to_csv(index=False, lineterminator="\n")
        tree = weka_tree(sys.argv[1], classifier, frame)
        cases.append({"weka": classifier, "options": options, "table": table, "tree": tree})
    text = "[\n" + ",\n".join(map(json.dumps, cases)) + "\n]\n"
    Path(__file__).with_name("weka_trees.json").write_text(text, "utf-8")
