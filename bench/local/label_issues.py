"""cleanlab's rankings of wrong labels. Reads {labels, probabilities} on stdin, and prints lists of row numbers."""
import json
import sys

import numpy as np
from cleanlab.filter import find_label_issues
from cleanlab.rank import get_label_quality_scores

given = json.load(sys.stdin)
labels, probabilities = np.array(given["labels"]), np.array(given["probabilities"])
probabilities /= probabilities.sum(axis=1, keepdims=True)
rankings = {
    method: np.argsort(get_label_quality_scores(labels, probabilities, method=method), kind="stable").tolist()
    for method in ["self_confidence", "normalized_margin"]
}
flagged = find_label_issues(labels, probabilities, return_indices_ranked_by="self_confidence", n_jobs=1)
print(json.dumps({"rankings": rankings, "flagged": flagged.tolist()}))
