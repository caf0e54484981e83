"""scikit-learn's TF-IDF and LinearSVC, on word and character n-grams: linear_svc.py TRAIN [TEST].

With TEST it trains and is tested. Without, it cross-validates in five folds on two processes. It prints its accuracy
and its seconds on the clock and of CPU time, which leave out starting Python and reading the files.
"""
import json
import sys
import time

from joblib import Parallel, delayed
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC


def read(file):
    with open(file, encoding="utf8") as lines:
        return [(row["user_message"], row["intent"]) for row in map(json.loads, lines)]


def train_and_test(seen, unseen):
    start = time.process_time()
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    model = make_pipeline(make_union(words, letters), LinearSVC()).fit(*zip(*seen))
    texts, labels = zip(*unseen)
    return model.score(texts, labels), time.process_time() - start


rows, *test = map(read, sys.argv[1:])
start = time.perf_counter()
if test:
    results = [train_and_test(rows, test[0])]
else:
    folds = StratifiedKFold(5, shuffle=True, random_state=0).split(rows, [label for _, label in rows])
    results = Parallel(n_jobs=2)(
        delayed(train_and_test)([rows[at] for at in seen], [rows[at] for at in unseen]) for seen, unseen in folds
    )
accuracies, cpu = zip(*results)
print(json.dumps({"accuracy": sum(accuracies) / len(results), "seconds": time.perf_counter() - start, "cpu": sum(cpu)}))
