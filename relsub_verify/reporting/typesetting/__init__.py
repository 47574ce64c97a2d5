"""An outline set as Markdown, HTML or LaTeX. Users' text is escaped here."""
