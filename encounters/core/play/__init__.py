"""Where a rule runs, who answers it, and what is kept of it."""
