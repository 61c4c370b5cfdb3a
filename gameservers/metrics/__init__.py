"""What workers measure, and the report that Prometheus reads."""
