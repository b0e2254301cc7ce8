char[16] data
