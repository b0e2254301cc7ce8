package dev.gyre.interop.behaviour;

import dev.gyre.internal.testbed.Program;
import java.util.List;

/** A reader in a {@link Peer}, which takes all that it gets at once. */
final class Reader extends Endpoint {
    Reader(Program program, int number) {
        super(program, number);
    }

    List<Sample> samples() {
        return events().stream()
                .filter(event -> event.startsWith("sample "))
                .map(event -> event.split(" ", -1))
                .map(words -> new Sample(words[1], Integer.parseInt(words[2]), Integer.parseInt(words[3])))
                .toList();
    }

    /** The events that tell of an instance that is no longer alive. */
    List<String> instanceStates() {
        return events().stream()
                .filter(event -> event.startsWith("disposed ") || event.startsWith("no-writers "))
                .toList();
    }

    void await(Sample sample) {
        await("sample " + sample);
    }

    /** Writes a sample again and again until it arrives. */
    void awaitRepeated(Writer writer, Sample sample) {
        repeatUntil("sample " + sample, () -> samples().contains(sample), () -> writer.write(sample));
    }
}
