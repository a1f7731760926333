"""The story of a save: as one web page, as Markdown, and as a short "Previously"."""
