"""The workbench's routes, all under `/api`. Each is a POST of JSON."""
