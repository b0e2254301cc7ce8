package dev.gyre.interop.behaviour;

import dev.gyre.internal.testbed.Program;

/** A writer in a {@link Peer}. Its methods do not wait for the peer to obey. */
final class Writer extends Endpoint {
    Writer(Program program, int number) {
        super(program, number);
    }

    void write(Sample sample) {
        tell("write " + sample);
    }

    void dispose(String key) {
        tell("dispose " + key);
    }

    void unregister(String key) {
        tell("unregister " + key);
    }

    void assertLiveliness() {
        tell("assert");
    }

    void assertParticipantLiveliness() {
        tell("assert-participant");
    }

    void delete() {
        tell("delete");
    }
}
