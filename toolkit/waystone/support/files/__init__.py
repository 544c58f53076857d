"""Reading what people type, and writing files safely."""
