package dev.gyre.interop.behaviour;

import dev.gyre.internal.testbed.Ddsperf;
import dev.gyre.internal.testbed.Jvm;
import dev.gyre.interop.PeerBuild;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The implementations that have a peer which takes commands. The first use compiles the peers. */
enum Vendor {
    GYRE,
    CYCLONE,
    FAST_DDS;

    /** One translation unit for Fast DDS, because its headers take most of the time. */
    private static final Path BUILD = PeerBuild.run("behaviour", """
            mkdir c c++
            cd c; idlc "$1/types/keyed.idl"
            gcc -I. keyed.c "$1/peers/cyclone_commanded.c" -lddsc -o ../cyclone
            cd ../c++; fastddsgen -d . "$1/types/keyed.idl"
            g++ -std=c++17 -I. -include keyed.cxx -include keyedPubSubTypes.cxx "$1/peers/fastdds_commanded.cpp" \
                -lfastrtps -lfastcdr -o ../fastdds""");

    List<String> command() {
        return this == CYCLONE
                ? Stream.concat(Stream.of("env", "CYCLONEDDS_URI=" + Ddsperf.ON_LOOPBACK), program().stream())
                        .toList()
                : program();
    }

    /** With no configuration. */
    List<String> program() {
        return switch (this) {
            case GYRE -> Jvm.BRIEF.java(CommandedGyre.class.getName(), "");
            case CYCLONE -> List.of(BUILD.resolve("cyclone").toString());
            case FAST_DDS -> List.of(BUILD.resolve("fastdds").toString());
        };
    }
}
