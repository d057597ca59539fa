"""Table rulings for De Bellis Antiquitatis (DBA)."""
