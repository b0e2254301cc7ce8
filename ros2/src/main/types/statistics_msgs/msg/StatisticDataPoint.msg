uint8 data_type
float64 data
