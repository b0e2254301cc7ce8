package dev.gyre.badday;

import static dev.gyre.testing.Readings.reading;

import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.Publisher;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.testing.Reading;

/** A writer whose samples count from 1. */
final class Source {
    final Participant host;
    final Subject subject;
    final Qos qos;
    final DataWriter<Reading, Reading.Builder> writer;
    long samples;

    /** At most this many sequence numbers are not samples'. A reader that misses one cannot know it from a sample. */
    long otherChanges;

    private final Publisher publisher;
    private long refusals;

    Source(Participant host, Subject subject) {
        this.host = host;
        this.subject = subject;
        qos = subject.writerQos();
        publisher = host.publisher(subject.groupQos);
        writer = publisher.writer(host.topic(subject.name, Reading.TYPE), qos);
    }

    boolean write(int sensor, int length) {
        boolean isWritten = writer.write(reading(sensor, samples + 1, length)) == WriteResult.WRITTEN;
        samples += isWritten ? 1 : 0;
        refusals += isWritten ? 0 : 1;
        return isWritten;
    }

    void asOneSet(Runnable writes) {
        if (subject.groupQos.presentation().coherentAccess()) {
            long refusalsBefore = refusals;
            publisher.beginCoherentChanges();
            writes.run();
            publisher.endCoherentChanges();
            // A set ends with a marker. One that lacks a refused sample leaves a number out before that.
            otherChanges += refusals == refusalsBefore ? 1 : 2;
        } else {
            writes.run();
        }
    }

    void endInstance(int sensor, boolean disposes) {
        Reading key = reading(sensor, 0, 0);
        WriteResult result = disposes ? writer.dispose(key) : writer.unregister(key);
        otherChanges += result == WriteResult.WRITTEN ? 1 : 0;
    }

    /** By the specification's rules, worked out apart from the engine's. */
    boolean matches(Sink sink) {
        return subject == sink.subject
                && qos.reliability().compareTo(sink.qos.reliability()) >= 0
                && qos.durability().compareTo(sink.qos.durability()) >= 0
                && qos.partitions().equals(sink.qos.partitions())
                && !(host.equals(sink.host) && (qos.ignoreLocal() || sink.qos.ignoreLocal()));
    }

    @Override
    public String toString() {
        return "writer %s of %s, %s, after %d samples".formatted(writer.guid(), subject.name, qos, samples);
    }
}
