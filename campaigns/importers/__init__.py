"""Reading what people paste or upload. Nothing here imports Django."""
