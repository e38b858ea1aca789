"""The Textual app. No other folder imports Textual."""
