package dev.gyre.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataPath;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** What both ends of a simulated match say of its path. */
public final class MatchPaths {
    private MatchPaths() {}

    public static void awaitPath(Simulation simulation, DataWriter<?, ?> writer, DataReader<?> reader, DataPath path) {
        Supplier<List<DataPath>> paths = () ->
                Arrays.asList(writer.paths().get(reader.guid()), reader.paths().get(writer.guid()));
        simulation.runUntil(() -> paths.get().equals(List.of(path, path)), Readings.PATIENCE.toNanos());
        assertThat(paths.get()).as("the writer's path, and the reader's").containsExactly(path, path);
    }
}
