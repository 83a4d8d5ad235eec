"""The crawl engine: one Scrapy spider per source, its listing traversal and its persistent state."""
