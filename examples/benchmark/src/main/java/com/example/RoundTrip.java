package com.example;

import dev.gyre.ParticipantOptions;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A message to another thread and one back, with Gyre's default threads and each side waiting in waitForData. */
public class RoundTrip extends Ends {
    private Message.Sender ping;
    private Message.Receiver pong;
    private Thread answerer;

    @Setup
    public void start() {
        open(ParticipantOptions.defaults().dutyCycle());
        ping = new Message.Sender(near, "ping", size);
        pong = new Message.Receiver(near, "pong");
        var farPing = new Message.Receiver(far, "ping");
        var farPong = new Message.Sender(far, "pong", size);
        awaitPath(ping, () -> {});
        awaitPath(farPong, () -> {});
        answerer = Thread.ofPlatform().name("answerer").daemon().start(() -> answer(farPing, farPong));
    }

    @TearDown
    public void stop() throws InterruptedException {
        answerer.interrupt();
        answerer.join();
        close();
    }

    @Benchmark
    public double thereAndBack() {
        send(ping);
        while (!pong.receive()) {
            if (!pong.reader.waitForData(TIMEOUT)) {
                throw new IllegalStateException("No answer came");
            }
        }
        return pong.result;
    }

    private static void answer(Message.Receiver receiver, Message.Sender sender) {
        while (!Thread.currentThread().isInterrupted()) {
            if (receiver.reader.waitForData(TIMEOUT) && receiver.receive()) {
                send(sender);
            }
        }
    }
}
