package dev.gyre.internal.ros2.entities;

import dev.gyre.Condition;
import dev.gyre.DataReader;
import dev.gyre.SampleHandler;
import dev.gyre.Status;

/** Shows a reader's samples to a handler. */
record Subscription<V>(Callbacks group, DataReader<V> reader, SampleHandler<V> handler) implements Callback {
    @Override
    public int run(long nowNs) {
        return reader.poll(handler, group.callsPerTurn());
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
