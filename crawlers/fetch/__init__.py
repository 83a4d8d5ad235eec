"""HTTP requests, with the URL allowlist, robots.txt and rate limits."""
