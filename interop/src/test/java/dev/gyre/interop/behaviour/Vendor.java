package dev.gyre.interop.behaviour;

import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Ddsperf;
import dev.gyre.internal.testbed.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The implementations that have a peer which takes commands. The first use compiles the peers. */
enum Vendor {
    GYRE,
    CYCLONE,
    FAST_DDS;

    private static final Path SOURCES = Path.of("src/test").toAbsolutePath();
    private static final Path BUILD = Path.of("target/peers").toAbsolutePath();

    static {
        // One translation unit for Fast DDS, because its headers take most of the time.
        Program.run(List.of("sh", "-ec", """
                rm -rf "$2"; mkdir -p "$2/c" "$2/c++"
                cd "$2/c"; idlc "$1/types/keyed.idl"
                gcc -I. keyed.c "$1/peers/cyclone_commanded.c" -lddsc -o ../cyclone
                cd "$2/c++"; fastddsgen -d . "$1/types/keyed.idl"
                g++ -std=c++17 -I. -include keyed.cxx -include keyedPubSubTypes.cxx "$1/peers/fastdds_commanded.cpp" \
                -lfastrtps -lfastcdr -o ../fastdds""", "sh", SOURCES.toString(), BUILD.toString()));
    }

    List<String> command() {
        return switch (this) {
            case GYRE -> {
                var command = new ArrayList<>(Commands.java(CommandedGyre.class.getName(), ""));
                command.add(1, "-XX:TieredStopAtLevel=1"); // Each lives for seconds, and many start at once.
                yield command;
            }
            case CYCLONE ->
                List.of(
                        "env",
                        "CYCLONEDDS_URI=" + Ddsperf.ON_LOOPBACK,
                        BUILD.resolve("cyclone").toString());
            case FAST_DDS -> List.of(BUILD.resolve("fastdds").toString());
        };
    }
}
