"""A prepared fight as one TOML file, to read, to write and to pass on."""
