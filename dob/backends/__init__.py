"""Django's database and cache backends, changed to cope with faults on a site that runs unattended."""
