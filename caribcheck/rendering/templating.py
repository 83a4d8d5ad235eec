"""The Jinja set-up for every page and card. Values are escaped, and an undefined name is an error."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from caribcheck.core.atomic_io import write_atomically
from caribcheck.rendering.glossary import get_code_name
from caribcheck.rendering.terminal import strip_control_characters, to_printable_line

# Markdown's inline syntax and Git hosts' extensions: tables, mathematics, emoji and autolinks.
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>&|~$@{}]|:(?! )|(?<=www)\.", re.I)


@cache
def get_environment(template_dir: Path, is_markdown: bool = False) -> jinja2.Environment:
    """Returns the environment for `template_dir`, whose templates can use those in rendering/templates."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([template_dir, Path(__file__).with_name("templates")]),
        autoescape=not is_markdown,
        finalize=_escape_markdown if is_markdown else None,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"number": "{:,}".format, "sentence": _format_sentence, "markdown": render_markdown}
    environment.globals["get_code_name"] = get_code_name
    return environment


def render_html(template: Path, /, **values: Any) -> str:
    return strip_control_characters(get_environment(template.parent).get_template(template.name).render(values))


def render_card(template: Path, /, **values: Any) -> str:
    """Renders a Markdown template. A leading # or - is not escaped, so no line may start with a value."""
    return get_environment(template.parent, is_markdown=True).get_template(template.name).render(values)


def write_page(path: Path, template: Path, /, **values: Any) -> None:
    page = render_html(template, **values)
    with write_atomically(path) as temporary_path:
        temporary_path.write_text(page, "utf-8")


def render_markdown(text: str, is_inline: bool = False) -> Markup:
    # Imported lazily: the run report has no Markdown.
    from caribcheck.rendering.markdown import PARSER

    return Markup(PARSER.renderInline(text) if is_inline else PARSER.render(text))


def _format_sentence(message: str) -> Markup:
    """Converts a CLI `message` (lower case, with commands in backticks) to an HTML sentence."""
    segments = (message[:1].upper() + message[1:].removesuffix(".") + ".").split("`")
    code_template = Markup("<code>{}</code>")
    return Markup().join(
        code_template.format(segment) if index % 2 else segment for index, segment in enumerate(segments)
    )


def _escape_markdown(value: Any) -> Any:
    if type(value) is int:
        return f"{value:,}"
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", to_printable_line(value))
