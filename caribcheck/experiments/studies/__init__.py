"""A module per study. `experiments.registry` names them."""
