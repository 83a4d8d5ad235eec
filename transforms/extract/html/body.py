"""Extracts the article body: the block with the most prose, excluding boilerplate and teasers."""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import accumulate

from caribcheck.transforms.extract.html.boilerplate import BlockRole, classify_element, trim_boilerplate
from caribcheck.transforms.extract.html.lines import HEADINGS, Block, Line

_ROLE_WEIGHTS = {BlockRole.EXCLUDED: 0, BlockRole.BOILERPLATE: 0.2, BlockRole.NEUTRAL: 1, BlockRole.ARTICLE: 1}


class BodyExtractor:
    def __init__(self, lines: list[Line], blocks: list[Block], headline_index: int | None) -> None:
        self.lines, self.blocks, self.headline_index = lines, blocks, headline_index
        self.prose_lengths = [_count_line_prose(line) for line in lines]
        self.prose_offsets = [0, *accumulate(self.prose_lengths)]

    def count_prose(self, block: Block) -> int:
        return self.prose_offsets[block.end] - self.prose_offsets[block.start]

    def find_body_block(self, summary: str) -> Block | None:
        """Returns the best-scoring block, or None. `summary` is the page description, often the article's lead."""
        blocks = [block for block in self.blocks if self.count_prose(block)]
        article_counts = Counter(block.parent for block in blocks if block.element.tag == "article")
        weights: dict[Block | None, float] = {None: 1}
        # Maps each block to its nearest ancestor that contains more lines.
        ancestors: dict[Block, Block] = {}
        named_spans = set()
        for block in blocks:
            if (role := classify_element(block.element)) is BlockRole.ARTICLE:
                named_spans.add((block.start, block.end))
            weight = _ROLE_WEIGHTS[role] * (0.05 if block in self.teasers else 1)
            weight *= 0.2 if block.element.tag == "article" and article_counts[block.parent] > 2 else 1
            # A block that contains the headline is never boilerplate, regardless of its class.
            weights[block] = 1 if self._has_headline(block) else weights[block.parent] * weight
            parent = block.parent or block
            has_parent_span = (parent.start, parent.end) == (block.start, block.end)
            ancestors[block] = ancestors.get(parent, block) if has_parent_span else parent

        votes: dict[Block, float] = defaultdict(float)
        for index, line in enumerate(self.lines):
            if self.prose_lengths[index] and weights[line.block]:
                is_lead = len(summary) > 30 and line.text.startswith(summary[:60])
                vote = (min(self.prose_lengths[index], 600) + 200 * is_lead) * max(weights[line.block], 0.02)
                vote *= 0.4 if index < (self.headline_index or 0) else 1
                block = line.block
                if block.line_count == 1 or block.element.tag in ("p", "li", "blockquote"):
                    block = ancestors[block]
                for decay in (1, 0.5, 0.25):
                    votes[block] += vote * decay
                    if ancestors[block] is block:
                        break
                    block = ancestors[block]
        if not votes:
            return None
        top_block = max(votes, key=lambda block: votes[block] * (1.5 if (block.start, block.end) in named_spans else 1))

        # Advertisements split some articles into parts with the same CSS class.
        css_class = top_block.element.get("class") if top_block.element.tag != "article" else None
        sections = [block for block in blocks if css_class and block.element.get("class") == css_class]
        sections = [block for block in sections if weights[block] >= weights[top_block]]
        ancestor = top_block
        for _ in range(3):
            ancestor = ancestors[ancestor]
            inner_length = sum(self.count_prose(section) for section in sections if ancestor.contains_block(section))
            if inner_length > max(self.count_prose(top_block) + 80, 0.75 * self.count_prose(ancestor)):
                top_block = ancestor
        return top_block

    def extract_paragraphs(self, body: Block) -> list[str]:
        inner_blocks = (
            block for block in self.blocks if body.contains_block(block) and block.line_count < body.line_count
        )
        boilerplate_blocks = set(filter(self._is_boilerplate, inner_blocks))
        # Blocks that make up most of the body are kept even if they resemble boilerplate, as in a top-ten list.
        sizes: Counter[tuple[str, ...]] = Counter()
        for block in boilerplate_blocks:
            sizes[_get_signature(block)] += self.count_prose(block)
        max_size = 0.6 * self.count_prose(body)
        minor_blocks = {block for block in boilerplate_blocks if sizes[_get_signature(block)] <= max_size}
        dropped_blocks = self._include_descendants(minor_blocks)
        start, headline_index = body.start, self.headline_index
        if headline_index is not None and self._has_headline(body):
            is_at_start = self.prose_offsets[headline_index] - self.prose_offsets[start] < 0.2 * self.count_prose(body)
            start = headline_index + 1 if is_at_start else start
        kept_lines = [line for line in self.lines[start : body.end] if line.block not in dropped_blocks]
        return [line.text for line in trim_boilerplate(kept_lines)]

    def has_only_teasers(self, body: Block | None) -> bool:
        """Returns whether the page has teasers for other articles and almost no body text."""
        if not self.teasers or body is None:
            return bool(self.teasers)
        cards, indices = self._include_descendants(self.teasers), range(body.start, body.end)
        prose_length = sum(self.prose_lengths[index] for index in indices if self.lines[index].block not in cards)
        # A section page has the section name as its headline, and may have a one-sentence description.
        has_label = self.headline_index is not None and len(self.lines[self.headline_index].text.split()) < 3
        return prose_length <= 0.2 * self.count_prose(body) or (has_label and prose_length < 400)

    def get_byline_lines(self, body: Block | None) -> list[Line]:
        """Returns candidate byline and date lines: those below the headline, then above it within its <article>."""
        if (headline_index := self.headline_index) is None:
            return self.lines[body.start : min(body.start + 3, body.end)] if body else []
        articles = (block for block in self.blocks if block.element.tag == "article" and self._has_headline(block))
        start = max(headline_index - 3, max((block.start for block in articles), default=headline_index))
        cards = self._include_descendants(self.teasers)
        candidates = self.lines[headline_index + 1 : headline_index + 9] + self.lines[start:headline_index]
        return [line for line in candidates if line.block not in cards]

    @cached_property
    def teasers(self) -> set[Block]:
        """Blocks in groups of three or more with the same signature, each with a linked title and little else."""
        is_title = [line.link_length > 15 and line.link_length > 0.9 * len(line.text) for line in self.lines]
        title_counts = [0, *accumulate(is_title)]
        cards = [
            block
            for block in self.blocks
            if 1 < block.line_count < 12
            and title_counts[block.end] > title_counts[block.start]
            and self.count_prose(block) < 600
            and block.element.tag not in ("p", "blockquote", "tr", "figure")
            and not self._has_headline(block)
        ]
        # Only the first class is compared: the others often identify the post. Cards in a grid have no common parent.
        summary_cards = {block for block in cards if self._is_summary_card(block, title_counts)}
        signatures = [(None if block in summary_cards else block.parent, *_get_signature(block)[:2]) for block in cards]
        counts = Counter(signatures)
        return {block for block, signature in zip(cards, signatures, strict=True) if counts[signature] > 2}

    def _is_summary_card(self, card: Block, title_counts: list[int]) -> bool:
        if "class" not in card.element.attrib:
            return False
        prose_indices = [index for index in range(card.start, card.end) if self.prose_lengths[index]]
        return len(prose_indices) == 1 and title_counts[prose_indices[0]] > title_counts[card.start]

    def _is_boilerplate(self, block: Block) -> bool:
        if block in self.teasers or classify_element(block.element) in (BlockRole.BOILERPLATE, BlockRole.EXCLUDED):
            return True
        if block.line_count > 30 or block.element.tag in ("p", "table", "tbody", "tr", "blockquote"):
            return False
        lines = self.lines[block.start : block.end]
        if block.element.tag == "figure":
            return not any(line.block.element.tag in ("td", "pre", "p", "blockquote") for line in lines)
        return len(lines) > 1 and sum(line.link_length for line in lines) > 0.6 * sum(len(line.text) for line in lines)

    def _include_descendants(self, roots: set[Block]) -> set[Block]:
        subtree_blocks = set(roots)
        for block in self.blocks if roots else ():
            if block.parent in subtree_blocks:
                subtree_blocks.add(block)
        return subtree_blocks

    def _has_headline(self, block: Block) -> bool:
        return self.headline_index is not None and block.start <= self.headline_index < block.end


def _count_line_prose(line: Line) -> int:
    length = len(line.text) - line.link_length
    return length if length >= 25 and length > line.link_length and line.block.element.tag not in HEADINGS else 0


def _get_signature(block: Block) -> tuple[str, ...]:
    return block.element.tag, *block.element.get("class", "").split()
