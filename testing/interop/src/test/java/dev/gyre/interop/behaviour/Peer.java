package dev.gyre.interop.behaviour;

import dev.gyre.Qos;
import dev.gyre.internal.testbed.Program;

/** A process with one participant. It obeys commands in the order given, and ends at the first that fails. */
final class Peer {
    private final Program program;
    private int endpoints;

    Peer(Program program) {
        this.program = program;
    }

    Writer writer(Topic topic, Qos qos) {
        return create(new Writer(program, endpoints++), "writer", topic, qos);
    }

    Reader reader(Topic topic, Qos qos) {
        return create(new Reader(program, endpoints++), "reader", topic, qos);
    }

    /** One that never takes a sample. Only Gyre's peer has them. */
    Reader idleReader(Topic topic, Qos qos) {
        return create(new Reader(program, endpoints++), "idle-reader", topic, qos);
    }

    void freeze() {
        program.signal("STOP");
    }

    void thaw() {
        program.signal("CONT");
    }

    void kill() {
        program.close();
    }

    private static <E extends Endpoint> E create(E endpoint, String verb, Topic topic, Qos qos) {
        endpoint.tell(String.join(" ", verb, topic.name(), topic.type(), QosWords.format(qos)));
        return endpoint;
    }
}
