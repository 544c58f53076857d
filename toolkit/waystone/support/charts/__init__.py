"""Figures, their charts, and the reports that hold them."""
