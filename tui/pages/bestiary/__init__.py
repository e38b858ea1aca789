"""The bestiary's browser and its form."""
