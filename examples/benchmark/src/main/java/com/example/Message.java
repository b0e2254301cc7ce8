package com.example;

import com.example.my_robot.msg.Scan;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.SampleHandler;
import dev.gyre.WriteResult;
import java.util.Arrays;

/** All that the benchmarks know of your message. Change this file, and the definition under src/main/types. */
final class Message {
    private static final Qos QOS = Qos.reliable().keepLast(10);

    private Message() {}

    /** Writes the message as your publisher would. */
    static final class Sender {
        final DataWriter<Scan, ?> writer;
        private final Scan scan = new Scan();

        Sender(Participant participant, String topic, int size) {
            writer = participant.writer(participant.topic(topic, Scan.TYPE), QOS);
            scan.frameId = "laser";
            scan.ranges = new float[size];
            Arrays.fill(scan.ranges, 1.5f);
        }

        WriteResult send() {
            scan.speed++;
            return writer.write(scan);
        }
    }

    /** Reads as much of the message as your subscriber would. */
    static final class Receiver {
        final DataReader<Scan.View> reader;

        /** The benchmarks return it, so that the compiler cannot leave the reading out. */
        double result;

        private final SampleHandler<Scan.View> handler = (scan, _) -> result += scan.speed();

        Receiver(Participant participant, String topic) {
            reader = participant.reader(participant.topic(topic, Scan.TYPE), QOS);
        }

        boolean receive() {
            return reader.poll(handler, 1) > 0;
        }
    }
}
