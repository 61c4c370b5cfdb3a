"""The pages' views, by feature."""
