"""HTML parsing components, which `read_page` combines."""
