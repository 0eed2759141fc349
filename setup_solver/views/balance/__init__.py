"""The designer's reports: one `layout` of sections, for a terminal, a notebook and a `page`."""
