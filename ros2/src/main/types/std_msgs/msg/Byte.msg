byte data
