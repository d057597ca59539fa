"""A campaign as files: exports, imports and spreadsheets."""
