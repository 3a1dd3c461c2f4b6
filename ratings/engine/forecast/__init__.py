"""The `forecast` models: Kalman filters for games and races, and the fitting of their parameters."""
