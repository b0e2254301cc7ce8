uint16 data
