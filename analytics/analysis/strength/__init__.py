"""How strong each athlete is. It serves simulation, and never a ranking or a release."""
