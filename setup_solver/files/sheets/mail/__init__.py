"""What mail programs wrap a sheet in: MIME, HTML and quoting."""
