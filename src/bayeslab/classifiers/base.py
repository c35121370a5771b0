"""What the classifiers share: Bayes' rule on log products, and deciding for the most probable class."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayeslab.arrays import Floats
from bayeslab.classifiers.estimator import Estimator
from bayeslab.classifiers.labels import one_for_each_row
from bayeslab.probability.bayes import normalise_logs


class Classifier(Estimator, ABC):
    """A subclass supplies ``fit`` and ``_log_products``; Bayes' rule does the rest."""

    classes_: NDArray[Any]

    @abstractmethod
    def _log_products(self, X: Any) -> Floats:
        """log(prior × likelihood), a row for each row of X and a column for each class."""

    def predict_proba(self, X: Any) -> Floats:
        """The posteriors: a row for each row of `X`, and a column for each class in `classes_`."""
        self._require_fit()
        log_products = self._log_products(X)
        possible = np.isfinite(log_products.max(axis=1))
        if not possible.all():
            raise ValueError(
                f"Every class gives row {possible.argmin()} (counting from 0) probability zero, "
                "so it has no posterior."
            )
        return normalise_logs(log_products)

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class of each row. An exact tie goes to the first in `classes_`."""
        most_probable: NDArray[np.intp] = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[most_probable])

    def score(self, X: Any, y: Any) -> float:
        """Accuracy: the share of rows whose predicted class is the one in `y`."""
        predicted = self.predict(X)
        return float(np.mean(predicted == one_for_each_row(y, len(predicted))))
