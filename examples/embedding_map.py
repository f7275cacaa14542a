"""Map embeddings to two dimensions: `python -m examples.embedding_map FILE [FIELD]`.

FILE is JSON Lines. Each line is a vector, or an object with one under FIELD, "embedding" by
default. The same records are printed as JSON, with two coordinates in place of each vector.
"""

import json
import sys

from purepca import PCA


def embedding_map(lines, field="embedding"):
    records = [json.loads(line) for line in lines if line.strip()]
    records = [each if isinstance(each, dict) else {field: each} for each in records]
    if lacking := [each for each in records if field not in each]:
        raise ValueError(f"each record must have the field {field!r}, got only {[*lacking[0]]}")
    model = PCA(2)  # asking for just two is much quicker on long vectors
    points = model.fit_transform([each[field] for each in records])
    return {
        "share_of_variance": sum(model.explained_variance_ratio_),  # often low: the map is rough
        "records": [each | {field: list(point)} for each, point in zip(records, points)],
    }


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with open(sys.argv[1], encoding="utf-8-sig") as file:
        print(json.dumps(embedding_map(file, *sys.argv[2:])))
