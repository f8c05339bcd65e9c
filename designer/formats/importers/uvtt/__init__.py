"""Universal VTT battle maps."""
