"""Read a model's predictions from a file, as people really save them."""

from metricslab.files.predictions import Predictions, read_labels, read_predictions, read_scores

__all__ = ["Predictions", "read_labels", "read_predictions", "read_scores"]
