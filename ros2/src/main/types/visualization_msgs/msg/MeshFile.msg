string filename
uint8[] data
