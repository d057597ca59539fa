"""Table rulings for De Bellis Antiquitatis (DBA), and the logic of the aids under “Rules questions”."""
