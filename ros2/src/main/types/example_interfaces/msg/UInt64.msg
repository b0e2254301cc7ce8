uint64 data
