"""How each host and start URL is doing. The exit status, log, signals and report all ask here."""
