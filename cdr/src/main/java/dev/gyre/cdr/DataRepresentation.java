package dev.gyre.cdr;

/** An encoding of samples, as in the DATA_REPRESENTATION policy of DDS-XTypes. */
public enum DataRepresentation {
    XCDR1,
    XCDR2
}
