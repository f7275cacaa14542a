"""The estimator: the steps of PCA, made safe and quick for data of any shape. Start at pca.py."""
