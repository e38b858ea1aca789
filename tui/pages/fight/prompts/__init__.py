"""The fight page's questions, a file for each kind. They read the session and return intents."""
