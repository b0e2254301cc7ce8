package dev.gyre.fuzz;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** A parser, with the oracle that judges what it does with an input. */
public interface Target extends AutoCloseable {
    /** Inputs that the parser accepts, for the fuzzer to start from. */
    List<byte[]> seeds() throws Exception;

    /**
     * Whatever this throws is a finding.
     *
     * @return whether the parser accepted the input
     */
    boolean run(byte[] input) throws Exception;

    @Override
    default void close() throws IOException {}

    /** An input whose first byte chooses what reads the rest. */
    static byte[] input(int choice, byte[] rest) {
        return ByteBuffer.allocate(1 + rest.length).put((byte) choice).put(rest).array();
    }
}
