int16 data
