"""Tags predicates with the author's level of belief."""
