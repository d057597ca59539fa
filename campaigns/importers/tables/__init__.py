"""A paste, a CSV file or a workbook as rows of text cells."""
