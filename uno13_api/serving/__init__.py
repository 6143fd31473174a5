"""Running the service: its processes, their supervisor, and what stands between the web server and Django."""
