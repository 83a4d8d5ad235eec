"""One module per stage of dvc.yaml. Its `run_stage` reads the inputs, calls the transform and writes the outputs."""
