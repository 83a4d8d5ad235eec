"""Runs the main job: crawl, stages, release and promotion."""
