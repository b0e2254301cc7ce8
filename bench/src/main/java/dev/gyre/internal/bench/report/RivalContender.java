package dev.gyre.internal.bench.report;

import dev.gyre.internal.bench.rivals.Rival;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Network;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.agrona.IoUtil;

/** A round trip through shared memory without Gyre. */
record RivalContender(String name, String kind) implements Contender {
    static final RivalContender AERON = new RivalContender("Aeron IPC", "aeron");
    static final RivalContender FLOOR = new RivalContender("One cache line each way", "floor");

    @Override
    public Run run(Network network, Scenario scenario, int seconds) {
        Path path = Path.of("/dev/shm", "rival-" + UUID.randomUUID());
        try {
            return new PerfPair(name, kind, end -> command(end, path)).run(network, scenario, seconds);
        } finally {
            IoUtil.delete(path.toFile(), true);
        }
    }

    private List<String> command(String end, Path path) {
        var command = new ArrayList<>(Commands.java(Rival.class.getName(), "%s %s %s".formatted(kind, end, path)));
        if (equals(AERON)) {
            // First, so that Aeron gets the Agrona that it was built with.
            int classPath = command.indexOf("-cp") + 1;
            command.set(classPath, aeronJar() + File.pathSeparator + command.get(classPath));
        }
        return command;
    }

    /** The build puts it beside this module's jar, with which the class path starts. */
    private static Path aeronJar() {
        String ownJar = System.getProperty("java.class.path").split(File.pathSeparator, 2)[0];
        return Path.of(ownJar).resolveSibling("aeron-all.jar");
    }
}
