"""Reading a domain from a table: pasted, CSV, TSV or XLSX. docs/formats.md describes what is accepted."""
