"""Table rulings for De Bellis Antiquitatis (DBA), and the logic of the aids at the umpire’s desk."""
