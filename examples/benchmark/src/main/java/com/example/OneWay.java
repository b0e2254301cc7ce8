package com.example;

import dev.gyre.DutyCycle;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The work that one message costs, from write to handler. One thread does all of it for both ends, so no time goes to
 * waking another.
 */
public class OneWay extends Ends {
    /** A message that takes this many turns is not coming: some seconds' worth. */
    private static final int MAX_POLLS = 10_000_000;

    private Message.Sender sender;
    private Message.Receiver receiver;

    @Setup
    public void start() {
        open(DutyCycle.application());
        sender = new Message.Sender(near, "one_way", size);
        receiver = new Message.Receiver(far, "one_way");
        awaitPath(sender, far::poll);
    }

    @TearDown
    public void stop() {
        close();
    }

    @Benchmark
    public double writeToHandler() {
        send(sender);
        for (int polls = 0; !receiver.receive(); polls++) {
            if (polls == MAX_POLLS) {
                throw new IllegalStateException("The message did not arrive");
            }
            near.poll();
            far.poll();
        }
        return receiver.result;
    }
}
