package dev.gyre.internal.cli.common;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Prints records of named figures on standard output. A record allocates nothing once the first is out, so reporting
 * on a run does not show in that run's garbage. One thread uses it.
 */
public abstract sealed class Results permits JsonResults, TextResults {
    /** The kinds of record. Every progress record of a run has the same keys. */
    public enum Event {
        PROGRESS,
        SUMMARY
    }

    private final StringBuilder number = new StringBuilder(32);

    public static Results json() {
        return new JsonResults(standardOutput());
    }

    public static Results text() {
        return new TextResults(standardOutput());
    }

    /** Starts a record. */
    public abstract Results begin(Event event);

    public final Results count(String key, long value) {
        number.setLength(0);
        return addNumber(key, number.append(value));
    }

    /** A figure that is not negative, to two decimal places. */
    public final Results decimal(String key, double value) {
        long hundredths = Math.round(value * 100);
        number.setLength(0);
        number.append(hundredths / 100).append('.').append(hundredths / 10 % 10).append(hundredths % 10);
        return addNumber(key, number);
    }

    /** A time that is not negative, to the nanosecond. */
    public final Results micros(String key, long nanos) {
        number.setLength(0);
        number.append(nanos / 1000)
                .append('.')
                .append(nanos / 100 % 10)
                .append(nanos / 10 % 10)
                .append(nanos % 10);
        return addNumber(key, number);
    }

    /** A word in ASCII. */
    public abstract Results word(String key, String value);

    /** Ends the record and prints it. */
    public abstract void print();

    abstract Results addNumber(String key, StringBuilder digits);

    static CommandFailure failure(IOException e) {
        return CommandFailure.notDone("cannot write to standard output: " + e.getMessage());
    }

    /** Not {@code System.out}, which would hide that nobody reads any more. */
    static OutputStream standardOutput() {
        return new FileOutputStream(FileDescriptor.out);
    }
}
