"""Drawing the realm, and moving its land."""
