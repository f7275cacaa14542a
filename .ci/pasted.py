# This follows whiteboard.py in one file. The means of these whole numbers are not whole.
X = [[1, 0, 4], [2, 5, 1], [7, 2, 2], [3, 3, 9], [4, 1, 1]]
variances, P, scores = pca(X, 3)  # noqa: F821
from_purepca = [11.748817989904, 4.864623667646, 3.686558342450, 1.211086009748, 1.927797981395]
for found, right in zip(variances + scores[0], from_purepca):
    assert abs(abs(found) - right) < 1e-11, (found, right)
stamps = [[1700000000000000000 + d] for d in (100, 200, 300)]
assert pca(stamps, 1)[0] == [10000.0]  # noqa: F821
print("whole numbers and timestamps give the right variances and scores")
