"""Reads and anonymizes exports of posts."""
