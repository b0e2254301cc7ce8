package dev.gyre.internal.bench.rivals;

import dev.gyre.DataWriter;
import dev.gyre.cdr.DataType;

/** Builds and reads the numbered samples of one type. */
interface Samples<T, V, B> {
    DataType<T, V, B> type();

    default void prepare(Workload workload) {}

    /** Builds a sample in a loan and publishes it. The writer reads the clock for its source timestamp. */
    boolean write(DataWriter<T, B> writer, int number);

    /** Returns the sample's number. */
    int read(V sample);
}
