"""Names of the files that evaluation writes besides the metrics. Both are saved in a promoted model's directory."""

# Holdout predictions by row id. The next candidate is compared with them.
PREDICTIONS_FILE = "answers.parquet"
DETAILS_FILE = "yardstick.json"
