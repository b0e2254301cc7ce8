package dev.gyre.interop.behaviour;

/** Who writes and who reads. */
enum Direction {
    GYRE_TO_CYCLONE(Vendor.GYRE, Vendor.CYCLONE),
    CYCLONE_TO_GYRE(Vendor.CYCLONE, Vendor.GYRE),
    GYRE_TO_FAST_DDS(Vendor.GYRE, Vendor.FAST_DDS),
    FAST_DDS_TO_GYRE(Vendor.FAST_DDS, Vendor.GYRE);

    final Vendor writing;
    final Vendor reading;

    Direction(Vendor writing, Vendor reading) {
        this.writing = writing;
        this.reading = reading;
    }
}
