char data
