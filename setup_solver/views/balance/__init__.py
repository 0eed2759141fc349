"""The balance report for a terminal (`text`) and as a page (`page`), from the same `tables`."""
