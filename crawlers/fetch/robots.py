"""Parses the robots.txt rules that apply to this crawler."""

import re

from protego import Protego

USER_AGENT_NAME = "caribcheck"


class RobotsRules:
    def __init__(self, body: bytes) -> None:
        text = body.decode("utf-8-sig", errors="replace")
        self._rules = Protego.parse(text)
        # A Crawl-delay before the first User-agent line belongs to no group and parsers drop it, but it is intended.
        preamble = re.split(r"(?im)^[ \t]*user-agent", text, maxsplit=1)[0]
        ungrouped_delay = Protego.parse(f"User-agent: *\n{preamble}").crawl_delay(USER_AGENT_NAME)
        self.delay: float = max(0.0, self._rules.crawl_delay(USER_AGENT_NAME) or ungrouped_delay or 0.0)
        self.sitemaps: list[str] = list(self._rules.sitemaps)

    def allows_url(self, url: str) -> bool:
        return bool(self._rules.can_fetch(url, USER_AGENT_NAME))
