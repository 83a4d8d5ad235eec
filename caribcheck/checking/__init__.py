"""Claim checking: fact-check retrieval, verdicts, evidence and check-worthiness."""
