Marker[] markers
