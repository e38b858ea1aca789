"""The battle map as geometry: fields, and the ways between them. It knows no combatant."""
