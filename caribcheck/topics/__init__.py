"""Topic models of claims: latent Dirichlet allocation, its metrics and its interactive page."""
