package dev.gyre.internal.ros2.entities;

import dev.gyre.Condition;
import dev.gyre.DataReader;
import dev.gyre.SampleHandler;
import dev.gyre.Status;

/** Shows a reader's samples to a handler. */
record Subscription<V>(DataReader<V> reader, SampleHandler<V> handler) implements Callback {
    /** Enough to keep up with a burst, and few enough that timers and other topics get their turns. */
    private static final int SAMPLES_PER_TURN = 16;

    @Override
    public int run(long nowNs) {
        return reader.poll(handler, SAMPLES_PER_TURN);
    }

    @Override
    public Condition condition() {
        return reader.condition(Status.DataAvailable.class);
    }

    @Override
    public boolean isClosed() {
        return reader.isClosed();
    }
}
