MultiArrayLayout layout
float64[] data
