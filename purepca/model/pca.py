"""The PCA estimator: what it remembers, and what you can ask of it."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from . import gaussian, pickles, saved
from .arrays import as_array, as_configured, is_array, like_input, read_only
from .estimator import Estimator, NotFittedError, Request, Settings
from .fit import Cloud, cloud_of, fit
from .fitted import Fit, Projection
from .forms import Columns, are_positions, read_columns, read_rows, require_same_columns
from .precision import mean_and_remainder
from .routes import choose_routes
from .streaming import cloud_behind, compressed, fit_factor, merged

# A Vector or a Matrix; or a NumPy array, after a fit on one. A type checker cannot know which.
Learned = Any


class PCA(Estimator):
    """Principal Component Analysis, with scikit-learn's interface.

    n_components   a count, a share in (0, 1], "parallel", "mle", or None for min(n, p)
    whiten         scale the scores to variance 1
    standardize    scale the columns to variance 1 first
    ddof           variance divides by n − ddof
    svd_solver     "auto", "covariance_eigh", "full", "arpack" or "randomized"
    random_state   seeds the start vectors of Lanczos; None repeats too
    copy           has no effect, since the input is never changed

    >>> model = PCA(1).fit([[0, 1, 2], [3, 4, 5], [6, 7, 8]])
    >>> print(model.transform([[0, 1, 2], [6, 7, 8]]).T)
    [-5.19615  5.19615]
    """

    _fit: Fit | None = None  # what has been solved for, or loaded
    _cloud: Cloud | None = None  # the rows so far, once `partial_fit` or `merge` has added any,
    _settings: Settings | None = None  # and the parameters at that time
    _arrays = False  # whether the data came as an array or a DataFrame

    def __init__(
        self,
        n_components: Request = None,
        *,
        whiten: bool = False,
        standardize: bool = False,
        ddof: int = 1,
        svd_solver: str = "auto",
        random_state: Any = None,
        copy: bool = True,
    ) -> None:
        self.n_components = n_components
        self.whiten = whiten
        self.standardize = standardize
        self.ddof = ddof
        self.svd_solver = svd_solver
        self.random_state = random_state
        self.copy = copy

    def fit(self, X: Any, y: object = None) -> PCA:
        """Find the components of X, forgetting any earlier rows. `y` is ignored."""
        self._learn(X)
        return self

    @as_configured
    def transform(self, X: Any) -> Matrix[float]:
        """The scores: each row of X along each component."""
        rows = self._projection(X)
        return rows.whitened if self.whiten else rows.scores

    @as_configured
    def fit_transform(self, X: Any, y: object = None) -> Matrix[float]:
        """`fit`, then `transform`."""
        columns = self._learn(X).columns
        rows = self.result_.projection(list(zip(*columns)))
        return rows.whitened if self.whiten else rows.scores

    @like_input
    def inverse_transform(self, X: Any) -> Matrix[float]:
        """Scores back in the data's own columns and units, less what was not kept."""
        rows, names = read_rows(X)
        Y = Matrix.from_rows(rows)
        if names and set(names) == set(wanted := self.get_feature_names_out()):
            Y = Y[:, [names.index(name) for name in wanted]]
        return self.result_.restored(Y, self.whiten)

    def _learn(self, X: Any) -> Columns:
        """Fit, and give back the numbers, since an iterator could not be read again."""
        settings = Settings.of(self)
        table = read_columns(X)
        routes = choose_routes(*table.shape, settings)
        self._fit = fit(cloud_of(table), settings, routes)
        self._cloud, self._settings, self._arrays = None, None, is_array(X)
        return table

    def _projection(self, X: Any) -> Projection:
        """The rows of X, with their columns matched to the model's."""
        result = self.result_
        rows, _ = read_rows(X, result.names)
        return result.projection(rows)

    # What was learned.

    @property
    def result_(self) -> Fit:
        """Everything below in one record, as plain vectors and matrices."""
        if not self._fit and self._cloud and self._settings:
            self._fit = fit_factor(self._cloud, self._settings)
        if not self._fit:
            raise NotFittedError("this PCA is not fitted yet: call fit(X) first")
        return self._fit

    @property
    def components_(self) -> Learned:
        """P: unit vectors as rows, greatest variance first."""
        return self._shown(self.result_.components)

    @property
    def explained_variance_(self) -> Learned:
        """The variance along each component: the eigenvalues of the covariance."""
        return self._shown(self.result_.variances)

    @property
    def explained_variance_ratio_(self) -> Learned:
        """Each variance as a share of the total."""
        return self._shown(self.result_.shares)

    @property
    def singular_values_(self) -> Learned:
        """The length of each column of scores, before whitening."""
        return self._shown(self.result_.singular_values)

    @property
    def mean_(self) -> Learned:
        return self._shown(self.result_.mean)

    @property
    def scale_(self) -> Learned:
        """What each centered column is divided by: its standard deviation, or 1."""
        return self._shown(self.result_.scale)

    @property
    def noise_variance_(self) -> float:
        """The mean variance of the p − k directions that were not kept."""
        return self.result_.noise_variance

    @property
    def n_components_(self) -> int:
        return len(self.result_.variances)

    @property
    def solver_(self) -> str:
        """The route taken: "jacobi", "cholesky", "qr", "wide" or "lanczos"."""
        return self.result_.solver

    @property
    def n_samples_(self) -> int:
        return self._seen.n

    @property
    def n_features_in_(self) -> int:
        return len(self._seen.mean)

    @property
    def feature_names_in_(self) -> Learned:
        """The column names. As in scikit-learn, it exists only if the data had names."""
        if not self._seen.names or are_positions(self._seen.names):
            raise AttributeError("this PCA was fitted on columns without names")
        return self._shown(self._seen.names)

    def get_feature_names_out(self, input_features: Iterable[str] | None = None) -> Learned:
        """Names for the columns of the scores, as in scikit-learn: pca0, pca1, …"""
        if input_features is not None:
            require_same_columns(list(input_features), self._seen.names, self.n_features_in_)
        return self._shown(tuple(f"pca{i}" for i in range(self.n_components_)))

    @property
    def _seen(self) -> Cloud | Fit:
        """Where the count and the columns can be read without solving."""
        return self._cloud or self.result_

    def _shown(self, value: Sequence[Any]) -> Learned:
        return read_only(value) if self._arrays else value

    # How unusual a row is.

    @like_input
    def t_squared(self, X: Any) -> Vector[float]:
        """Hotelling's T² for each row: how far out it lies within the kept components."""
        return self._projection(X).t_squared()

    @like_input
    def squared_error(self, X: Any) -> Vector[float]:
        """Q for each row: the squared length of what they leave out, in the units fitted."""
        return self._projection(X).squared_error()

    # The model as a Gaussian.

    @like_input
    def score_samples(self, X: Any) -> Vector[float]:
        """The log-likelihood of each row under probabilistic PCA."""
        return gaussian.log_densities(self._projection(X))

    def score(self, X: Any, y: object = None) -> float:
        """The mean log-likelihood of the rows."""
        mean, _remainder = mean_and_remainder(gaussian.log_densities(self._projection(X)))
        return mean

    def get_covariance(self) -> Learned:
        """The covariance that the kept components and the noise add up to."""
        return self._made(gaussian.covariance(self.result_))

    def get_precision(self) -> Learned:
        """The inverse of `get_covariance()`."""
        return self._made(gaussian.inverse_covariance(self.result_))

    def _made(self, A: Matrix[float]) -> Learned:
        return as_array(A) if self._arrays else A

    # More rows than memory. A refusal leaves the model as it was.

    def partial_fit(self, X: Any, y: object = None) -> PCA:
        """Add any number of rows. The components are computed when they are next read."""
        seen = self._rows_so_far()
        new = cloud_of(read_columns(X, seen.names if seen else None))
        return self._add(seen, new, is_array(X))

    def merge(self, other: PCA) -> PCA:
        """Add the rows that `other` has seen to this model, and return this model."""
        if not isinstance(other, PCA):
            raise TypeError(f"merge takes another PCA, got {type(other).__name__}")
        theirs = other._rows_so_far()
        return self._add(self._rows_so_far(), theirs, other._arrays) if theirs else self

    def _add(self, seen: Cloud | None, new: Cloud, arrays: bool) -> PCA:
        settings, p = Settings.of(self), len(new.mean)
        cloud = merged(seen, new)
        if settings.k > p:
            raise ValueError(
                f"the number of components can be at most the {p} columns, got {settings.k}"
            )
        self._fit, self._cloud, self._settings = None, cloud, settings
        self._arrays = self._arrays if seen else arrays
        return self

    def _rows_so_far(self) -> Cloud | None:
        return self._cloud or (cloud_behind(self._fit) if self._fit else None)

    # Files and pickles.

    def save(self, path: saved.Path) -> None:
        """Write the fitted model as JSON."""
        text = saved.dumps(Settings.of(self), self.result_)
        with saved.replacing(path) as file:
            file.write(text)

    @classmethod
    def load(cls, path: saved.Path) -> PCA:
        """The model that `save` wrote, bit for bit."""
        settings, result = saved.load(path)
        model = cls().set_params(**settings._asdict())
        model._fit = result
        return model

    def __getstate__(self) -> dict[str, Any]:
        if self._cloud:  # until it is compressed, its factor holds training rows
            self._cloud = compressed(self._cloud)
        return pickles.as_record(vars(self))

    def __setstate__(self, record: dict[str, Any]) -> None:
        vars(self).update(pickles.from_record(record))
