"""The formats alone: a page as data, drawn as text, Markdown, LaTeX, HTML or SVG."""
